"""Which entity each name, description and pronoun of a document stands for."""
