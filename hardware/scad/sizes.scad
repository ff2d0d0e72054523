// Every size that a builder may need to change, in mm. The cardboard templates read this file too.

/* [Your loop: measure it as docs/enclosure.md shows. These values are guesses.] */
loop_width = 30;    // outside, from one flat side of the loop to the other: the way the beams cross
loop_depth = 30;    // outside, from the inside of the bend to its outside
loop_corner = 15;   // radius of the tube's corners; half its width if it is round
loop_bend = 60;     // radius of the bend, to the middle of the tube; 1000 if it is straight there
lining = 0.6;       // room for 1 mm felt, squeezed
grip = 1.5;         // how far each jaw reaches round the tube; less makes it easier to pull off

/* [Beams] */
beam_gap = 20;      // between the inner beam and the outer one
beam_shift = 0;     // moves both beams towards the outside of the bend, to miss a seam
sensor_width = 10;
sensor_thickness = 8;
lens = 5;           // the hole that a sensor's lens sits in
aperture = 2;       // the hole that the beam passes; drill it wider if the beam is too weak
hood = 7;           // from the sensor's face to the end of the aperture
arch_beam = 7;      // the arch's beams, above the game board

/* [Bought parts] */
led_pitch = 8.89;   // Adafruit 1487. A panel is taken to be 8 pitches square.
panel_thickness = 1.6;
button_hole = 24.4;
socket_hole = 15.4;
socket_screws = 22.2;
piezo = 12.6;
board_holes = 149.86;  // between the end holes of the Perma-Proto board
usb_height = 6.5;      // from the underside of that board to the middle of the Pico's USB socket
screw_pilot = 2.5;     // for 2.9 mm self-tapping screws
screw_clear = 3.3;

/* [Box and pod] */
box_length = 176;
box_width = 122;
box_height = 70;
window_y = 14;      // the panels, from the middle of the top towards the sockets
button_x = 32;      // MENU and UNDO, from the middle of the top
button_y = -41;
socket_pitch = 25;
socket_height = 32;
pod_length = 104;
pod_width = 66;
pod_height = 42;
pod_buttons = 48;   // between ROLL and GOT IT
cable = 5;
wall = 2.4;
play = 0.2;         // between parts that fit into each other, on each side
