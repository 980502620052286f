import copy
import math
import pickle

import numpy as np
import pytest

import wendnav as wn

WEST, EAST = (2, 0, 20), (38, 0, 20)
WALL = wn.Block(base=(10, -1, 20), size=(1, 4, 50))


def test_triangles_cover_the_walkable_area(meadow):
    meadow.add_footprint(wn.Footprint([(0, 0), (8, 0), (8, 8), (0, 8)], y_min=-1, y_max=1, area=3))
    mesh = wn.bake(meadow)
    corners, areas = mesh.triangles()
    sizes = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])[:, 1] / 2
    assert sizes.sum() == pytest.approx(mesh.walkable_area())
    assert sizes[areas == 3].sum() == pytest.approx(mesh.walkable_area(3))
    assert mesh.walkable_area() == pytest.approx(39.3**2 - math.pi * 3.35**2, rel=0.01)
    assert wn.MeshQuery(mesh).area_at((4, 0, 4)) == 3
    assert {mesh.polygon_area(polygon) for polygon in mesh.polygons()} == {1, 3}


def test_a_heightmap_has_columns_along_x():
    ground = wn.Ground()
    assert ground.bounds is None
    ground.add_heightmap([[0, 1, 2], [0, 1, 2]], spacing=(10, 6), origin=(100, 5, 0))
    assert (ground.bounds, ground.triangle_count) == (((100, 5, 0), (120, 7, 6)), 4)
    assert wn.MeshQuery(wn.bake(ground)).height_at((115, 6, 3)) == pytest.approx(6.5, abs=0.1)


def test_tiles_and_parts_make_the_whole(meadow, mesh):
    parts = [wn.bake(meadow, tiles=tiles, **mesh.settings) for tiles in ((2, 0, 9, 9), (0, 0, 2, 9))]
    assert wn.merge([parts[0], parts[1].save()]).save() == mesh.save()
    with pytest.raises(wn.WendError, match="a part is missing"):
        wn.merge(parts[:1])
    assert wn.merge(parts[:1], partial=True).tile_count == parts[0].tile_count
    with pytest.raises(wn.WendError, match=r"tile_size is 8 in fine and 32 in coarse"):
        wn.merge({"fine": mesh, "coarse": wn.bake(meadow)})
    by_tile = wn.NavMesh(**mesh.settings)
    assert sum(wn.bake_tile(by_tile, meadow, tile) for tile in np.ndindex(5, 5)) == mesh.polygon_count
    assert by_tile.hash() == mesh.hash()
    assert by_tile.remove_tile(by_tile.tile_at(WEST))
    by_tile.prepare()
    assert by_tile.tile_count == 24
    assert wn.bake_margin(mesh) == 1.25
    assert wn.narrowest_door(mesh) == pytest.approx(0.8, abs=0.01)


def test_what_cannot_be_reached_is_explained_and_discarded(meadow):
    meadow.add_heightmap(np.zeros((2, 2)), spacing=10, origin=(0, 1.2, 0))
    mesh = wn.bake(meadow)
    assert wn.explain(mesh, meadow, (5, 0, 5)) == (wn.Verdict.headroom, 0, pytest.approx(1.2))
    assert mesh.island_count == 2
    assert wn.discard_unreachable(mesh, [EAST]) > 0
    assert mesh.island_count == 1


def test_questions_about_the_pillar(mesh):
    # From a cell farther than the radius, at a corner of the outline, to 3 cm nearer.
    query, edge = wn.MeshQuery(mesh), pytest.approx(20 - 3.46, abs=0.14)
    assert query.nearest((18, 1, 20)).position[0] == edge
    assert query.move_along_surface((16, 0, 20), (16.4, 0, 20)).position == (16.4, 0, 20)
    assert query.distance_to_wall((15, 0, 20), 5).position[0] == edge
    line = query.straight(WEST, EAST)
    assert (line.clear, line.stop.position[0]) == (False, edge)
    route = query.find_path(WEST, EAST)
    assert query.next_corner(WEST, EAST).position == tuple(route.points[1])
    assert query.find_path_to_any(WEST, [EAST, (2, 0, 30)]).goal_index == 1
    nearest = query.nearest_points([(5, 1, 5), (500, 0, 0)])
    np.testing.assert_array_equal(nearest, [(5, 0, 5), (np.nan,) * 3])
    assert query.nearest(WEST).polygon in query.polygons_in(((1, -1, 19), (3, 1, 21)))
    points = [query.random_point_within(WEST, 5, wn.Random(seed)).position for seed in (1, 1, 2)]
    assert points[0] == points[1] != points[2]
    assert math.dist(query.random_point_around(WEST, 5, wn.Random(1)).position, WEST) == pytest.approx(5, 0.1)


def test_a_search_resumes_until_an_edit_that_it_depends_on(mesh):
    query = wn.MeshQuery(mesh)
    whole = query.find_path(WEST, EAST)
    route = query.find_path(WEST, EAST, budget=1)
    assert (route.status, query.expanded) == ("budget_spent", 1)
    assert query.resume(10**6).points.tolist() == whole.points.tolist()
    query.find_path(WEST, EAST, budget=1)
    mesh.remove_tile((0, 0))
    assert query.resume().status == "budget_spent"
    mesh.remove_tile(mesh.tile_at(WEST))
    assert query.resume().status == "stale"


def test_obstacles_links_and_snapshots(mesh):
    query, before = wn.MeshQuery(mesh), mesh.snapshot()
    wall = mesh.add_obstacle(WALL)
    assert mesh.update() == 0
    assert query.find_path(WEST, EAST).status == "partial"
    door = wn.Link((8, 0, 5), (12, 0, 5), id=9)
    mesh.add_link(door)
    assert mesh.links() == [wn.LinkStatus(door, baked=False, open=True, attached=True)]
    assert set(query.find_path(WEST, EAST).links.tolist()) == {9, wn.NO_LINK}
    mesh.set_link_open(9, False)
    assert not query.reachable(WEST, EAST)
    mesh.remove_link(9)
    mesh.move_obstacle(wall, wn.Cylinder((5, 0, 5), 1, 2))
    mesh.update()
    assert query.reachable(WEST, EAST)
    mesh.restore(before)
    with pytest.raises(wn.WendError) as caught:
        mesh.remove_obstacle(wall)
    assert caught.value.code == "stale"


def test_filters_and_flags(mesh):
    mesh.add_obstacle(wn.Footprint([(9, -1), (11, -1), (11, 41), (9, 41)], -1, 1, area=2))
    mesh.update()
    mesh.set_filter(1, wn.Filter(costs={2: math.inf}))
    mesh.set_filter(2, wn.Filter(costs={2: 11}, exclude=4))
    query, ends = wn.MeshQuery(mesh), ((2, 0, 5), (38, 0, 5))
    assert query.find_path(*ends, filter=1).status == "partial"
    assert query.find_path(*ends, filter=2).cost == pytest.approx(36 + 2 * 10, rel=0.01)
    assert mesh.set_flags_in(mesh.bounds, 2, 4) > 0
    assert not query.reachable(*ends, filter=2)
    polygon = query.nearest(EAST).polygon
    mesh.set_flags(polygon, 3)
    assert mesh.polygon_flags(polygon) == 3


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_has_everything_and_shares_nothing(meadow, mesh, duplicate):
    wall = mesh.add_obstacle(WALL)
    mesh.update()
    mesh.add_links([wn.Link((8, 0, 5), (12, 0, 5))])
    mesh.set_filter(3, wn.Filter(costs={2: math.inf, 5: 0.5}, include=1))
    other = duplicate(mesh)
    assert (other.hash(), other.filter(3)) == (mesh.hash(), wn.Filter(costs={2: math.inf, 5: 0.5}, include=1))
    other.remove_obstacle(wall)
    other.update()
    assert other.hash() != mesh.hash()
    assert wn.bake(duplicate(meadow)).save() == wn.bake(meadow).save()
    routes = duplicate(wn.MeshQuery(mesh).find_paths(WEST, [EAST, (99, 0, 0)]))
    assert [duplicate(route).status for route in routes] == ["complete", "off_map"]
    assert duplicate(routes[-1]).failure.code == "off_map"


def test_streaming(mesh, tmp_path):
    wn.save_mesh(mesh, tmp_path / "méadow.wend")
    opened = wn.open_mesh(tmp_path / "méadow.wend")
    assert opened.keep_tiles([(4, 0, 4)], 1, 2) == (1, 0, 0, [])
    assert opened.is_resident((0, 0))
    assert (opened.residency.resident_tiles, opened.residency.total_tiles) == (1, 25)
    assert wn.MeshQuery(opened).find_path((4, 0, 4), EAST).status == "not_resident"
    assert copy.copy(opened).hash() == mesh.hash()
    (tmp_path / "méadow.wend").write_bytes(b"")
    [(tile, error)] = opened.keep_tiles([(12, 0, 4)], 1, 2).faults
    assert (tile, error.code) == ((1, 0), "file")


def test_a_mesh_of_polygons_and_its_export(tmp_path):
    corners = [(0, 0, 0), (4, 0, 0), (4, 0, 4), (0, 0, 4), (8, 0, 2)]
    mesh = wn.NavMesh.from_polygons(corners, [(0, 1, 2, 3), (1, 4, 2)], areas=[1, 2], flags=[0, 7])
    assert (mesh.walkable_area(1), mesh.walkable_area(2)) == (16, 8)
    tip = wn.MeshQuery(mesh).nearest((6, 0, 2)).polygon
    assert mesh.polygon_flags(tip) == 7
    assert sorted(side.neighbor != 0 for side in mesh.polygon_sides(tip)) == [False, False, True]
    wn.export_mesh(mesh, tmp_path / "mesh.obj")
    assert wn.load_polygon_mesh(tmp_path / "mesh.obj", only="area_2").walkable_area() == 8
    assert wn.load_polygon_mesh(tmp_path / "mesh.obj", labels={"area_1": 9}).walkable_area(9) == 16


def test_a_crowd_arrives_and_replays(mesh):
    crowd = wn.Crowd(mesh)
    starts = np.array([(2, 0, z) for z in range(15, 25, 2)])
    agents = crowd.add_agents(starts, speed=5)
    crowd.set_targets(agents, starts + np.array([36, 0, 0]))
    crowd.step(0.5)
    assert crowd.velocities()[0].tolist() == list(crowd.status(agents[0]).velocity)
    assert crowd.route(agents[0]).points[-1].tolist() == [38, 0, 15]
    midway = crowd.snapshot()
    crowd.step(30)
    assert crowd.events() == [(agent, wn.CrowdEventKind.arrived) for agent in crowd.agents()]
    np.testing.assert_allclose(crowd.positions()[:, 0], 38, atol=0.3)
    end = crowd.hash()
    crowd.restore(midway)
    wn.step_together([crowd], 30, threads=2)
    assert crowd.hash() == end


def test_an_agent_of_no_size_has_the_meshs_and_more_heights_are_kept(meadow):
    mesh = wn.bake(meadow, walker=wn.Walker(radius=0.5, height=2), more_heights=[4, 3])
    assert mesh.settings["more_heights"] == (3, 4)
    assert wn.bake(meadow, **mesh.settings).save() == mesh.save()
    with pytest.raises(wn.WendError, match="at most 7"):
        wn.NavMesh(more_heights=range(2, 10))
    crowd = wn.Crowd(mesh)
    settings = crowd.settings(crowd.add(WEST))
    assert (settings["radius"], settings["height"]) == (0.5, 2)


def test_orders_to_one_agent(mesh):
    crowd = wn.Crowd(mesh)
    agent = crowd.add(WEST, radius=0.2)
    crowd.set_settings(agent, speed=3)
    assert (crowd.settings(agent)["radius"], crowd.settings(agent)["speed"]) == (0.2, 3)
    crowd.teleport(agent, (5, 0, 5))
    crowd.set_position(agent, (5, 0, 6))
    crowd.set_velocity(agent, (1, 0))
    crowd.step(2)
    assert crowd.status(agent).position == pytest.approx((7, 0, 6), abs=0.1)
    crowd.clear_target(agent)
    assert crowd.states().tolist() == ["idle"]
    crowd.remove(agent)
    with pytest.raises(wn.WendError, match="not in the crowd"):
        crowd.finish_link(agent)


def test_a_refused_batch_leaves_the_crowd_as_it_was(mesh):
    crowd = wn.Crowd(mesh)
    agents = crowd.add_agents([WEST, EAST])
    before = crowd.hash()
    with pytest.raises(wn.WendError, match="row 1"):
        crowd.add_agents([(5, 0, 5), (500, 0, 5)])
    with pytest.raises(wn.WendError, match="row 1"):
        crowd.set_targets(agents, [(5, 0, 5), (500, 0, 5)])
    assert (len(crowd), crowd.hash()) == (2, before)
