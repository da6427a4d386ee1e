"""The Jinja templates of the reports, installed as forensics.templates."""
