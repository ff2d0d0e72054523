"""Config, the doctor and the monitor against the real firmware on the emulated Pico."""

import signal

from tests.emulator.installed import installed_pico
from tests.emulator.port import SerialPort
from tests.host.served import dicebox, json_lines, running, until

SLOW_S = 180  # the emulator may run many times slower than a board


def test_a_game_on_the_chip_is_configured_checked_followed_through_a_power_cut_and_replayed(tmp_path):
    log = tmp_path / "game.jsonl"
    with installed_pico() as pico:
        pico.run(1500)
        with SerialPort(pico, tmp_path / "port") as port:
            changed = dicebox("config", "set", "tumble_ms", 100, "--port", port.path)
            assert changed.exit_code == 0, changed.stderr
            assert "MicroPython 1." in dicebox("doctor", "--port", port.path).stdout
            with running("monitor", "--port", port.path, "--log", log, "--json") as monitor:

                def happened(kind):
                    until(lambda: kind in [event["event"] for event in monitor.events()], SLOW_S)

                monitor.wait_to_say("In the lobby")
                with pico.lock:
                    began = pico.ms
                    for at, button in enumerate(["roll-1", "roll-2", "got-it-1", "menu", "roll-2"]):
                        pico.press(button, at_ms=began + 10 + 150 * at)
                happened("roll")
                until(lambda: pico.ms > began + 2600, SLOW_S)  # so that it is saved
                pico.power_off()
                monitor.wait_to_say("went away")
                pico.power_on()
                happened("resume")
                assert monitor.end(signal.SIGINT) == 0
    result = dicebox("replay", log, "--json")
    assert (result.exit_code, json_lines(result.stdout)) == (0, monitor.events())
    assert "all the same" in result.stderr
