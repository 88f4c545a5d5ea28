"""The parts of every_path.py: its database, and the commands, routes and pages that it times."""
