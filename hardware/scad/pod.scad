// A seat's pod: ROLL on the right, GOT IT on the left, and the cable out at the back.
include <case.scad>

part = "assembly";  // [assembly, shell, base]
seat = 1;  // [1:4]

pod = [pod_length, pod_width, pod_height];

module pod_shell() {
    difference() {
        shell(pod);
        through_top(pod) for (x = [-1, 1]) translate([x * pod_buttons / 2, 4]) circle(d = button_hole);
        engrave_top(pod) {
            translate([pod_buttons / 2, -20]) word("ROLL");
            translate([-pod_buttons / 2, -20]) word("GOT IT");
            translate([0, 21]) pips(seat);
        }
        // A notch, not a hole: the shell lifts off a cable that already has its plug.
        translate([0, pod.y / 2 + e, 0]) rotate([90, 0, 0]) linear_extrude(wall + 1) hull() {
            translate([0, base_thickness + cable / 2]) circle(d = cable + 2 * play);
            square([cable + 2 * play, 1], center = true);
        }
    }
}

// The cable is tied to two eyes, so that a pull never reaches a solder joint.
module pod_base() {
    base(pod);
    for (y = [pod.y / 2 - 11, pod.y / 2 - 21]) translate([cable / 2, y, base_thickness - e]) difference() {
        translate([0, -4, 0]) cube([4, 8, 5]);
        translate([-e, -1.75, -e]) cube([4 + 2 * e, 3.5, 2]);
    }
}

if (part == "shell") top_down(pod) pod_shell();
if (part == "base") pod_base();
if (part == "assembly") {
    translate([0, 0, 48]) {
        color("SteelBlue") render() pod_shell();
        for (x = [-1, 1]) color(x > 0 ? "Tomato" : "White") translate([x * pod_buttons / 2, 4, pod.z]) {
            cylinder(d = 28, h = 3);
            cylinder(d = 20, h = 6);
        }
    }
    color("LightSteelBlue") render() pod_base();
}
