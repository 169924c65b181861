"""Plain sentences for any front end. They have no markup, and the front end escapes the names."""
