"""OpenSCAD renders each part: it can be printed, and it fits what it must."""

import pytest
import trimesh

from dicebox import pins
from hardware import printed
from tests.programs import need

BED = 180
LOOPS = {
    "ours": {},
    "small and tight": {"loop_width": 22, "loop_depth": 22, "loop_corner": 11, "loop_bend": 35},
    "square and straight": {"loop_width": 26, "loop_depth": 38, "loop_corner": 3, "loop_bend": 1000},
}


@pytest.fixture(autouse=True)
def openscad():
    need("openscad")


def assert_printable(path):
    mesh = trimesh.load(path)
    assert mesh.is_watertight and mesh.is_winding_consistent and mesh.volume > 0
    assert max(mesh.extents) <= BED
    assert mesh.bounds[0][2] == pytest.approx(0, abs=0.001)
    assert pieces(mesh) == 1


def pieces(mesh):
    group = list(range(len(mesh.vertices)))

    def root(vertex):
        while group[vertex] != vertex:
            vertex = group[vertex]
        return vertex

    for one, other in mesh.edges_unique.tolist():
        group[root(one)] = root(other)
    return len({root(vertex) for vertex in range(len(group))})


def overlap(folder, source, one, other, settings=None):
    """The volume that two shapes share, in mm³. A far cube is added, since OpenSCAD won't export nothing."""
    model = folder / "overlap.scad"
    model.write_text(
        f"include <{(printed.SCAD / source).as_posix()}>\n"
        f"intersection() {{ union() {{ {one} }} union() {{ {other} }} }}\ntranslate([500, 0, 0]) cube(1);\n"
    )
    printed.openscad(model, folder / "overlap.stl", {"part": "none", **(settings or {})})
    return trimesh.load(folder / "overlap.stl").volume - 1


@pytest.mark.parametrize("part", printed.PARTS, ids=lambda part: part.name)
def test_each_part_is_one_watertight_piece_that_fits_the_bed(part, tmp_path):
    assert_printable(printed.write_mesh(part, tmp_path))


def test_there_is_a_pod_for_each_seat():
    assert [part.settings["seat"] for part in printed.PARTS if "seat" in part.settings] == list(pins.SEATS)


@pytest.mark.parametrize("loop", LOOPS.values(), ids=LOOPS)
def test_the_clip_holds_the_loop_without_entering_it_or_cutting_a_beam(loop, tmp_path):
    assert_printable(
        printed.write_mesh(printed.Printed("clip", "gate.scad", {"part": "clip", **loop}), tmp_path)
    )
    held = "tube(); sensors_and_beams(clip_face_x, clip_beam_z);"
    assert overlap(tmp_path, "gate.scad", "clip();", held, loop) < 0.1
    pulled_off = "translate([0, 0, -7]) tube();"
    assert overlap(tmp_path, "gate.scad", "clip();", pulled_off, loop) > 10


@pytest.mark.parametrize("loop", LOOPS.values(), ids=LOOPS)
def test_the_arch_leaves_the_whole_way_open(loop, tmp_path):
    way = "translate([-loop_width / 2 + e, -100, -1]) cube([loop_width - 2 * e, 200, loop_depth + 1 - e]);"
    assert (
        overlap(tmp_path, "gate.scad", "arch();", way + "sensors_and_beams(arch_face_x, arch_beam);", loop)
        < 0.1
    )


def test_everything_fits_inside_the_box(tmp_path):
    inside = "box_base(); fitted_diffuser(); fitted_grid(); fitted_panels(); fitted_bars(); fitted_board();"
    buttons_nuts = "for (x = [-1, 1]) translate([x * button_x, button_y, 35]) cylinder(d = 31, h = 32);"
    sockets_backs = "for (i = [0:5]) at_socket(i) translate([-9.5, -14.5, -wall - 20.1]) cube([19, 29, 20]);"
    lowered = f"translate([0, 0, -0.02]) {{ {inside} {buttons_nuts} }} {sockets_backs}"
    assert overlap(tmp_path, "box.scad", "box_shell();", lowered) < 0.1


def test_an_impossible_loop_is_refused_with_the_reason(tmp_path):
    part = printed.Printed("clip", "gate.scad", {"part": "clip", "loop_corner": 20})
    with pytest.raises(printed.RenderError, match="at most half of loop_width"):
        printed.write_mesh(part, tmp_path)
