"""A review as Markdown or HTML, through our templates or the user's."""
