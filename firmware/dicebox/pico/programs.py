"""The two PIO programs. Their instructions are names that `rp2.asm_pio` supplies while it assembles."""

# ruff: noqa: F821
# mypy: disable-error-code="name-defined, untyped-decorator"

import rp2

SAMPLE_CYCLES = 10
BIT_CYCLES = 10


@rp2.asm_pio(in_shiftdir=rp2.PIO.SHIFT_LEFT, fifo_join=rp2.PIO.JOIN_RX)
def stamp_changes() -> None:
    """Pushes the 14 levels and a 16-bit stamp at each change. x: the levels before; osr: the stamp.

    Both ways round the loop take SAMPLE_CYCLES, or the stamp would not be a clock.
    """
    label("sample")
    mov(isr, null)
    in_(pins, 14)
    mov(y, osr)
    jmp(y_dec, "counted")
    label("counted")
    mov(osr, y)
    mov(y, isr)
    jmp(x_not_y, "changed")
    jmp("sample")[2]
    label("changed")
    in_(osr, 16)
    push(noblock)
    mov(x, y)


@rp2.asm_pio(sideset_init=rp2.PIO.OUT_LOW, out_shiftdir=rp2.PIO.SHIFT_LEFT, fifo_join=rp2.PIO.JOIN_TX)
def send_leds() -> None:
    """Sends each word's low 24 bits to WS2812s: of BIT_CYCLES, a 0 is high for 3 and a 1 for 6."""
    pull().side(0)
    out(null, 8).side(0)
    label("bit")
    out(x, 1).side(0)[1]
    jmp(not_x, "zero").side(1)[2]
    jmp("low").side(1)[2]
    label("zero")
    nop().side(0)[2]
    label("low")
    jmp(not_osre, "bit").side(0)[1]
