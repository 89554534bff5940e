"""Stanford CoreNLP's JSON protocol, for its `openie` annotator."""
