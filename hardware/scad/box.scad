// The raised box. Under its window lie the diffuser, the grid and the two panels, held up by two bars.
include <case.scad>

part = "assembly";  // [assembly, shell, base, diffuser, grid, bar]

box = [box_length, box_width, box_height];
panels = [16, 8] * led_pitch;
rib = 1.2;
diffuser_thickness = 0.6;
grid_height = 7;
grid_feet = 1.8;  // the ribs must clear the capacitors between the LEDs
bar_thickness = 5;
bar_y = 2 * led_pitch;  // over the grid's feet, and clear of the panels' solder pads
bar_screw_x = panels.x / 2 + 6;
standoff = 6;
board_x = -4;  // brings the Pico's USB socket up to the wall

diffuser_z = box.z - wall - diffuser_thickness;
panel_face_z = diffuser_z - grid_height - grid_feet;
panel_back_z = panel_face_z - panel_thickness;

module at_bar_screws() {
    for (x = [-1, 1], y = [-1, 1]) translate([x * bar_screw_x, window_y + y * bar_y]) children();
}

// Left to right as seen from behind the box.
module at_socket(index) {
    translate([(2.5 - index) * socket_pitch, box.y / 2, socket_height]) rotate([90, 0, 180]) children();
}

module at_piezo() {
    translate([0, button_y]) children();
}

module box_shell() {
    difference() {
        union() {
            shell(box);
            // The frame ends short of the panels' backs, so that the bars press on the panels.
            translate([0, 0, panel_back_z + 0.3]) linear_extrude(box.z - wall - panel_back_z) difference() {
                union() {
                    translate([0, window_y]) square(panels + [4.4, 4.4], center = true);
                    at_bar_screws() square([10, 8], center = true);
                }
                translate([0, window_y]) square(panels + 2 * [play, play], center = true);
                at_bar_screws() circle(d = screw_pilot, $fn = 16);
            }
            translate([0, 0, box.z - wall - 5]) linear_extrude(5 + e) at_piezo() difference() {
                circle(d = piezo + 3);
                circle(d = piezo);
            }
        }
        through_top(box) {
            translate([0, window_y]) square(panels - [3, 3], center = true);
            for (x = [-1, 1]) translate([x * button_x, button_y]) circle(d = button_hole);
            at_piezo() circle(d = 3, $fn = 16);
        }
        engrave_top(box) {
            translate([-button_x - 30, button_y]) word("MENU");
            translate([button_x + 30, button_y]) word("UNDO");
        }
        for (index = [0:5]) at_socket(index) {
            translate([0, 0, -wall - e]) linear_extrude(wall + 2 * e) {
                circle(d = socket_hole);
                for (y = [-1, 1]) translate([0, y * socket_screws / 2]) circle(d = screw_clear, $fn = 16);
            }
            translate([0, 23, -engraving]) linear_extrude(engraving + e)
                if (index < 4) pips(index + 1); else word(index == 4 ? "A" : "B", 7);
        }
        translate([-box.x / 2, 0, base_thickness + standoff + usb_height]) cube([3 * wall, 13, 9], center = true);
    }
}

module box_base() {
    difference() {
        base(box);
        for (x = [0, 1]) translate([board_x + x * board_holes / 2, 0, 1.2]) cylinder(d = screw_pilot, h = 5, $fn = 16);
    }
    translate([board_x, 0, base_thickness - e]) {
        for (x = [0, 1]) translate([x * board_holes / 2, 0]) linear_extrude(standoff) difference() {
            circle(d = 5.6, $fn = 24);
            circle(d = screw_pilot, $fn = 16);
        }
        // The Pico covers the board's first hole, so that one gets a peg.
        translate([-board_holes / 2, 0]) {
            cylinder(d = 5.6, h = standoff, $fn = 24);
            cylinder(d = 2.8, h = standoff + 2, $fn = 16);
        }
    }
}

module diffuser() {
    linear_extrude(diffuser_thickness) square(panels, center = true);
}

// As printed: the feet point up. They stand where four LEDs meet, and the panel has no parts.
module grid() {
    linear_extrude(grid_height) difference() {
        square(panels, center = true);
        for (x = [-7.5:7.5], y = [-3.5:3.5]) translate([x, y] * led_pitch) square(led_pitch - rib, center = true);
    }
    for (x = [-6, -2, 2, 6], y = [-1, 1]) translate([x * led_pitch, y * bar_y, 0])
        linear_extrude(grid_height + grid_feet) {
            square([3, rib], center = true);
            square([rib, 3], center = true);
        }
}

module bar() {
    linear_extrude(bar_thickness) difference() {
        square([2 * bar_screw_x + 8, 7], center = true);
        for (x = [-1, 1]) translate([x * bar_screw_x, 0]) circle(d = screw_clear, $fn = 16);
    }
}

module fitted_diffuser() translate([0, window_y, diffuser_z]) diffuser();
module fitted_grid() translate([0, window_y, diffuser_z]) mirror([0, 0, 1]) grid();
module fitted_panels() translate([0, window_y, panel_back_z]) linear_extrude(panel_thickness) square(panels, center = true);
module fitted_bars() for (y = [-1, 1]) translate([0, window_y + y * bar_y, panel_back_z - bar_thickness]) bar();
module fitted_board() translate([board_x, 0, base_thickness + standoff]) linear_extrude(1.6) square([157.5, 51], center = true);

if (part == "shell") top_down(box) box_shell();
if (part == "base") box_base();
if (part == "diffuser") diffuser();
if (part == "grid") grid();
if (part == "bar") bar();
if (part == "assembly") {
    color("SteelBlue") translate([0, 0, 175]) render() box_shell();
    color("PowderBlue") translate([0, 0, 78]) fitted_diffuser();
    color("DimGray") translate([0, 0, 48]) render() fitted_grid();
    color("SeaGreen") translate([0, 0, 20]) fitted_panels();
    color("Orange") translate([0, 0, -5]) fitted_bars();
    color("Wheat") translate([0, 0, 2]) fitted_board();
    color("SteelBlue") translate([0, 0, -12]) render() box_base();
}
