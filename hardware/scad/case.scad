// What the box and the pod share: a rounded shell, closed from below by a base with four screws.
include <sizes.scad>

$fn = 40;
e = 0.01;  // overlap, so that no two faces coincide
corner = 8;
post = 8;
base_thickness = 4;
engraving = 0.6;

module outline(size, inset = 0) {
    offset(corner - inset) square([size.x, size.y] - 2 * [corner, corner], center = true);
}

module at_posts(size) {
    for (x = [-1, 1], y = [-1, 1]) translate([x * (size.x / 2 - 7), y * (size.y / 2 - 7)]) children();
}

// Stands on z = 0, as on the table. The base sits inside its rim.
module shell(size) {
    difference() {
        hull() {
            linear_extrude(size.z - 1.5) outline(size);
            linear_extrude(size.z) outline(size, 1.5);
        }
        translate([0, 0, -e]) linear_extrude(base_thickness + e) outline(size, wall);
        linear_extrude(size.z - wall) difference() {
            outline(size, wall);
            at_posts(size) circle(d = post + 2);
        }
        at_posts(size) cylinder(d = screw_pilot, h = base_thickness + 12, $fn = 16);
    }
}

module base(size) {
    difference() {
        linear_extrude(base_thickness) outline(size, wall + play);
        translate([0, 0, -e]) at_posts(size) {
            cylinder(d = screw_clear, h = base_thickness + 2 * e, $fn = 16);
            cylinder(d = 6.2, h = 2.2, $fn = 24);  // the heads must not scratch the table
        }
    }
}

module engrave_top(size) {
    translate([0, 0, size.z - engraving]) linear_extrude(engraving + e) children();
}

module through_top(size) {
    translate([0, 0, size.z - wall - e]) linear_extrude(wall + 2 * e) children();
}

module word(letters, size = 5) {
    text(letters, size = size, font = "Liberation Sans:style=Bold", halign = "center", valign = "center", $fn = 8);
}

// A seat's number as a die shows it, for those who can't read.
module pips(count) {
    faces = [[[0, 0]], [[-1, -1], [1, 1]], [[-1, -1], [0, 0], [1, 1]], [[-1, -1], [-1, 1], [1, -1], [1, 1]]];
    for (pip = faces[count - 1]) translate(2.8 * pip) circle(d = 3, $fn = 12);
}

module top_down(size) {
    translate([0, 0, size.z]) rotate([0, 180, 0]) children();
}
