"""Every picture, as seen from the seat that it is turned to.

`#` is the colour that the picture is drawn in, and `+` a faint shade of it. `.` is left as it was.
The letters are fixed colours: white, red, yellow, green, brown, cyan.
"""

PICTURES: dict[str, bytes] = {}


def _sheet(sheet: bytes) -> None:
    """Takes pictures that stand side by side, under their names."""
    rows = [row.split() for row in sheet.strip().split(b"\n")]
    for column, name in enumerate(rows[0]):
        PICTURES[name.decode()] = b"".join([row[column] for row in rows[1:]])


# The dice. A cutlery face has a white dot for each step.
_sheet(b"""
    1           2           3           4           5           6           0
    ........    ......##    ......##    ##....##    ##....##    ##....##    ........
    ........    ......##    ......##    ##....##    ##....##    ##....##    ........
    ........    ........    ........    ........    ........    ........    ........
    ...##...    ........    ...##...    ........    ...##...    ##....##    .++++++.
    ...##...    ........    ...##...    ........    ...##...    ##....##    .++++++.
    ........    ........    ........    ........    ........    ........    ........
    ........    ##......    ##......    ##....##    ##....##    ##....##    ........
    ........    ##......    ##......    ##....##    ##....##    ##....##    ........
""")
_sheet(b"""
    knife       fork        spoon       any         chef        blank
    .....#..    #.#.#...    .###....    .###....    .ww..ww.    .######.
    ....##.w    #.#.#..w    #####..w    #...#...    wwwwwwww    .#....#.
    ...###..    #.#.#...    #####...    ....#..w    wwwwwwww    .#....#.
    ..###..w    #.#.#..w    .###...w    ...#....    .wwwwww.    .#....#.
    ..##....    .###....    ..#.....    ..#....w    .wwwwww.    .#....#.
    .bb....w    ..#....w    ..#....w    ..#.....    .######.    .######.
    bb......    ..#.....    ..#.....    ........    ........    ........
    b.......    ..#.....    ..#.....    ..#.....    ........    ........
""")
# The roll before, small enough to fit inside the scores.
_sheet(b"""
    small-1  small-2  small-3  small-4  small-5  small-6
    ....     ..#.     ..#.     #.#.     #.#.     #.#.
    .#..     ....     .#..     ....     .#..     #.#.
    ....     #...     #...     #.#.     #.#.     #.#.
    ....     ....     ....     ....     ....     ....
""")
_sheet(b"""
    small-knife  small-fork  small-spoon  small-any  small-chef  small-blank  small-play
    ...#         #.#.        ###.         ###.       wwww        ####         .#..
    ..##         #.#.        ###.         ..#.       wwww        #..#         .##.
    .##.         ###.        .#..         ....       .ww.        #..#         .##.
    b...         .#..        .#..         .#..       .##.        ####         .#..
""")
# The menu.
_sheet(b"""
    chocolate   cheese      bread       fish        hole
    .bb.bb..    ......yy    ........    ........    ..####..
    .bb.bb..    ....yyyy    ..bbbb..    ...ccc..    .#....#.
    ........    ..yyyy.y    .bybybyb    c.ccccc.    #......#
    .bb.bb..    yyyyyyyy    bybybybb    cccccwcc    #.w..w.#
    .bb.bb..    y.yyy.yy    bbbbbbbb    cccccccc    #......#
    wwwwwww.    yyyyyyyy    bbbbbbbb    c.ccccc.    #......#
    wrrrrrw.    yyy.yyyy    .bbbbbb.    ...ccc..    #......#
    wwwwwww.    ........    ........    ........    ########
""")
# Kakerlaloop.
_sheet(b"""
    bug         bug-running feed        thaw        touch
    .#....#.    ..#..#..    ...ww...    y..yy..y    ..w..w..
    ..#..#..    ..#..#..    ...ww...    .y....y.    ...ww...
    #..##..#    ...##...    .wwwwww.    ...yy...    ..wwww..
    .######.    ########    ..wwww..    y.yyyy.y    ..wwww..
    ..####..    ..####..    #..ww..#    y.yyyy.y    gg.ww.gg
    ########    .######.    #......#    ...yy...    g......g
    ..####..    #.####.#    .#....#.    .y....y.    g......g
    .#.##.#.    ..#..#..    ..####..    y..yy..y    gggggggg
""")
# The race.
_sheet(b"""
    beat-1      beat-2      go          stop        photo-finish
    ........    ..yyyy..    .gg.....    ..rrrr..    ........
    ........    .y....y.    .gggg...    .rrrrrr.    .ww...y.
    ...yy...    y..yy..y    .ggggg..    rrrrrrrr    wwwwwwww
    ..y..y..    y.y..y.y    .ggggggg    rwwwwwwr    ww....ww
    ..y..y..    y.y..y.y    .ggggggg    rwwwwwwr    ww.##.ww
    ...yy...    y..yy..y    .ggggg..    rrrrrrrr    ww.##.ww
    ........    .y....y.    .gggg...    .rrrrrr.    ww....ww
    ........    ..yyyy..    .gg.....    ..rrrr..    wwwwwwww
""")
# Any game.
_sheet(b"""
    press       score       undo        refused     wait        pause       win
    ...##...    ...##...    ..#.....    ........    .wwwwww.    ........    .yyyyyy.
    ...##...    ...##...    .##.....    .#....#.    .w####w.    .ww..ww.    yy####yy
    .######.    ########    ######..    ..#..#..    ..w##w..    .ww..ww.    yy####yy
    ..####..    .######.    .##...#.    ...##...    ...ww...    .ww..ww.    .y####y.
    ...##...    ..####..    ..#....#    ...##...    ...ww...    .ww..ww.    ..y##y..
    ........    .######.    .......#    ..#..#..    ..w..w..    .ww..ww.    ...yy...
    ..wwww..    .##..##.    ......#.    .#....#.    .w.##.w.    .ww..ww.    ...yy...
    .wwwwww.    .#....#.    ..####..    ........    .wwwwww.    ........    .yyyyyy.
""")
# Hints.
_sheet(b"""
    stuck       stalled     blocked     battery     two-bugs
    wwwwwwww    c......c    w......w    ...ww...    #.#.....
    w.......    .w....w.    w......w    .wwwwww.    .#......
    w.#..#..    cw....wc    w.####.w    .w....w.    ###..y.y
    w..##...    .w....w.    wc####.w    .w....w.    ###...y.
    w.####..    cw.##.wc    w.####.w    .w....w.    #.#..yyy
    w..##.c.    .w####w.    w.#..#.w    .w....w.    .....yyy
    w.#..ccc    ..w##w..    w......w    .wrrrrw.    .....y.y
    w.....c.    ...ww...    w......w    .wwwwww.    ........
""")
_sheet(b"""
    jammed      chatter     silent      inner       outer       a           b
    ...##...    ........    ........    ........    ......cc    .###....    ####....
    ...##...    w......w    .ww..ww.    ........    ......cc    #...#...    #...#...
    ...##...    w.#...#w    .ww#.ww.    ........    ........    #...#...    #...#...
    ........    w#.#.#.w    www..www    ........    ........    #####...    ####....
    ...##...    w...#..w    www..www    ........    ........    #...#...    #...#...
    ........    w......w    .ww#.ww.    ........    ........    #...#...    #...#...
    w......w    w......w    .ww..ww.    ......cc    ........    #...#...    ####....
    wwwwwwww    ........    ........    ......cc    ........    ........    ........
""")
_sheet(b"""
    roll        got-it      menu
    ########    ........    ........
    #......#    .......#    ########
    #.w....#    ......##    ........
    #..w...#    .....##.    ########
    #...w..#    #...##..    ........
    #....w.#    ##.##...    ########
    #......#    .###....    ........
    ########    ..#.....    ........
""")
# The lobby: the games, then the options and their values.
_sheet(b"""
    kakerlaloop kakerlakak  kakerlakak-race dice
    ..cccc..    w.w.w.yy    wc.c.c..        .wwwwww.
    .c....c.    w.w.wyyy    w.w.w.w.        wwwwwwww
    c.b..b.c    w.w.wyyy    wc.c.c..        w..wwwww
    c..bb..c    .www..yy    w.w.w.w.        w..wwwww
    c.bbbb.c    ..w....y    wc.c.c..        wwwww..w
    c..bb..c    ..w....y    w.......        wwwww..w
    .cb..bc.    ..w....y    w.......        wwwwwwww
    ..cccc..    ..w....y    w.......        .wwwwww.
""")
_sheet(b"""
    goal        colours     menus       beams       volume      brightness  beam-check
    .wgg....    ........    .wwwwww.    ........    ...w..c.    ..yyyy..    ........
    .wgggg..    r.r..c.c    .w....w.    ww....ww    ..ww...c    .yyyyyy.    ..wwww..
    .wgggggg    .r....c.    .w.bb.w.    wwrrrrww    wwww.c.c    .yyyyyy.    .w....w.
    .wgggg..    rrr..ccc    .w....w.    ww....ww    wwww.c.c    .yyyyyy.    w..cc..w
    .wgg....    rrr..ccc    .w.yy.w.    ww....ww    wwww.c.c    ..yyyy..    w..cc..w
    .w......    rrr..ccc    .w....w.    wwrrrrww    wwww.c.c    ...yy...    .w....w.
    .w......    r.r..c.c    .w.cc.w.    ww....ww    ..ww...c    ...ww...    ..wwww..
    .w......    ........    .wwwwww.    ........    ...w..c.    ...ww...    ........
""")
_sheet(b"""
    cards       dealt       letter-f
    ........    ........    .######.
    .www....    wwwwwwww    .#......
    .w.ggggg    w..ww..w    .#......
    .w.g...g    w.y..c.w    .####...
    .w.g...g    w..ww..w    .#......
    .wwg...g    wwwwwwww    .#......
    ...g...g    .w....w.    .#......
    ...ggggg    .w....w.    .#......
""")

for _alias, _name in (("chefs", "chef"), ("scoring", "score"), ("on", "got-it"), ("off", "refused")):
    PICTURES[_alias] = PICTURES[_name]
