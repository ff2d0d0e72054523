"""Follows a box live: port -> tether -> feed -> records -> log, mirror, screen."""
