"""The rules. `registry` lists them, and each takes a subject and a session, and gives findings."""
