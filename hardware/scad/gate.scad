// A gate: a clip for the loop, the ring that tests its fit, and an arch for a loop that beams can't pass.
// Each holds both ends of both beams in one piece, so there is nothing to align.
// In the clip and the arch x runs along the beams, y along the bug's way, and z up.
include <sizes.scad>

part = "clip-on-loop";  // [clip-on-loop, arch-at-mouth, clip, ring, arch]

$fn = 32;
e = 0.01;
back = 2;  // the clip's spring
channel = sensor_width + 2 * play;
length = beam_gap + channel + 2 * 1.6;
cheek = sensor_thickness - 1;  // a sensor stands proud, for the cable tie to press on

assert(2 * loop_corner <= min(loop_width, loop_depth), "loop_corner is at most half of loop_width and of loop_depth");
assert(grip > 0 && grip < loop_corner, "grip must be above 0 and below loop_corner");
assert(loop_bend >= loop_depth, "loop_bend is at least loop_depth: measure to the middle of the tube");
assert(beam_gap > channel + 1, "beam_gap is too small for two sensors side by side");

// The bend takes the tube this far below its crown, at y.
function sag(y) = loop_bend - sqrt(loop_bend * loop_bend - y * y);

jaw_x = loop_width / 2 + lining - grip;
clip_top = loop_depth / 2 + lining + back;
clip_beam_z = beam_shift - sag(beam_gap / 2);
clip_face_x = loop_width / 2 + lining + hood;
lip_z = loop_corner - loop_depth / 2 - sqrt(pow(loop_corner + lining, 2) - pow(loop_corner + lining - grip, 2));

arch_inside = [loop_width, loop_depth];
arch_face_x = arch_inside.x / 2 + hood;
flare = 2;

module tube_section(grow) {
    offset(loop_corner + grow) square([loop_width, loop_depth] - (2 * loop_corner - e) * [1, 1], center = true);
}

// A stretch of the loop, `span` long, with its crown at the origin.
module tube(grow = 0, span = 2 * length) {
    angle = min(180, span / loop_bend * 180 / PI);
    translate([0, 0, -loop_bend]) rotate([0, -90, 0]) rotate(-angle / 2)
        rotate_extrude(angle = angle, $fn = 12 * 360 / angle) translate([loop_bend, 0]) rotate(90) tube_section(grow, $fn = 32);
}

module along_y(span) rotate([90, 0, 0]) linear_extrude(span, center = true) children();

module at_beams(z) for (y = [-1, 1]) translate([0, y * beam_gap / 2, z]) rotate([0, 90, 0]) children();

// What is cut from a block to hold four sensors. Each lens centres itself in its hood.
module sensor_seats(face_x, beam_z) {
    at_beams(beam_z) cylinder(d = aperture, h = 2 * face_x, center = true, $fn = 16);
    for (side = [0, 180]) rotate(side) {
        at_beams(beam_z) translate([0, 0, face_x - 3]) cylinder(d = lens, h = 4, $fn = 16);
        for (y = [-1, 1]) translate([face_x, y * beam_gap / 2 - channel / 2, -100]) cube([20, channel, 200]);
        // A tunnel for two cable ties: one round the sensors, one round their cable.
        translate([face_x - 3.6, -length, beam_z + 5]) cube([1.8, 2 * length, 6]);
    }
}

module jaws(span, outside_x) {
    tip = lip_z - sag(span / 2) - 3;
    difference() {
        along_y(span) difference() {
            translate([0, (clip_top + tip) / 2]) offset(1) square([2 * outside_x - 2, clip_top - tip - 2], center = true);
            translate([-jaw_x, tip - e]) square([2 * jaw_x, clip_top - back - tip + e]);
            polygon([[-jaw_x - 2, tip - e], [jaw_x + 2, tip - e], [jaw_x, tip + 2.5], [-jaw_x, tip + 2.5]]);
        }
        tube(lining);
    }
}

module clip() {
    difference() {
        jaws(length, clip_face_x + cheek);
        sensor_seats(clip_face_x, clip_beam_z);
    }
}

module ring() jaws(6, loop_width / 2 + lining + 3);

// Stands on the game board with the loop's mouth at its +y end. It has no floor for the bug to climb.
module arch() {
    top = arch_inside.y + back;
    difference() {
        union() {
            translate([0, 0, top / 2]) cube([2 * (arch_face_x + cheek), length, top], center = true);
            // A strap through the slots of this tongue ties the arch to the loop.
            translate([0, 0, arch_inside.y]) linear_extrude(back) difference() {
                offset(3) translate([-arch_inside.x / 2 - 4, 0]) square([arch_inside.x + 8, length / 2 + 19]);
                for (x = [-1, 1]) translate([x * (arch_inside.x / 2 + 2), length / 2 + 11]) square([3, 14], center = true);
            }
        }
        translate([0, 0, -e]) linear_extrude(arch_inside.y + e) {
            square([arch_inside.x, length + 2 * e], center = true);
            hull() {
                translate([0, -length / 2]) square([arch_inside.x + 2 * flare, 2 * e], center = true);
                square([arch_inside.x, length - 2 * flare], center = true);
            }
        }
        sensor_seats(arch_face_x, arch_beam);
    }
}

module sensors_and_beams(face_x, beam_z) {
    for (y = [-1, 1], x = [-1, 1]) color(x == y ? "Gold" : "Black")
        translate([x * (face_x + sensor_thickness / 2 + e), y * beam_gap / 2, beam_z + 5])
            cube([sensor_thickness, sensor_width, 20], center = true);
    color("Red") at_beams(beam_z) cylinder(d = 1.2, h = 2 * face_x, center = true);
}

// The parts lie on their backs, as they are printed.
if (part == "clip") translate([0, 0, clip_top]) rotate([0, 180, 0]) clip();
if (part == "ring") translate([0, 0, clip_top]) rotate([0, 180, 0]) ring();
if (part == "arch") translate([0, 0, arch_inside.y + back]) rotate([0, 180, 0]) arch();
if (part == "clip-on-loop") {
    color("SteelBlue") render() clip();
    sensors_and_beams(clip_face_x, clip_beam_z);
    color("Orange", 0.3) tube(span = 90);
}
if (part == "arch-at-mouth") {
    color("SteelBlue") render() arch();
    sensors_and_beams(arch_face_x, arch_beam);
    color("Wheat") translate([-45, -45, -2]) cube([90, 45 + length / 2, 2 - e]);
    color("Orange", 0.3) translate([0, length / 2 + 25, loop_depth / 2]) along_y(50) tube_section(0);
}
