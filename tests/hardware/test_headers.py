"""The pin map suits every Pico and a Raspberry Pi."""

from dicebox import pins
from hardware.headers import PICO, RASPBERRY_PI, physical, signals


def test_each_signal_has_its_own_pin_which_every_board_leaves_free():
    used = [f"GP{gpio}" for gpio in signals().values()]
    assert sorted(used) == sorted(set(used) & set(PICO) & set(RASPBERRY_PI))


def test_blinka_can_drive_the_panels_from_their_pin():
    assert pins.PANELS in (10, 12, 18, 21)


def test_buzzer_and_carrier_share_no_pwm_slice_since_a_slice_has_one_frequency():
    assert pins.BUZZER // 2 % 8 != pins.CARRIER // 2 % 8


def test_the_headers_agree_with_the_boards_pinouts():
    assert len(PICO) == len(RASPBERRY_PI) == 40
    assert [physical(gpio) for gpio in (0, 2, 15, 16, 21, 28)] == [1, 4, 20, 21, 27, 34]
    assert [physical(gpio, RASPBERRY_PI) for gpio in (2, 4, 14, 18, 10, 12, 21)] == [3, 7, 8, 12, 19, 32, 40]
    grounds = [pin for pin, name in enumerate(RASPBERRY_PI, 1) if name == "GND"]
    assert grounds == [6, 9, 14, 20, 25, 30, 34, 39]
