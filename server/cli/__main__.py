"""`python -m server.cli`, for when the command is not on the path."""

from server.cli import main

if __name__ == "__main__":
    main(prog_name="geheimnisnacht")
