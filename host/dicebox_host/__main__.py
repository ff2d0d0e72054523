"""`python -m dicebox_host` is `dicebox`."""

from dicebox_host.cli import main

if __name__ == "__main__":
    main(prog_name="dicebox")
