from .prose import Prose


def pdf_prose(content: bytes) -> Prose:
    raise ValueError("a PDF file")
