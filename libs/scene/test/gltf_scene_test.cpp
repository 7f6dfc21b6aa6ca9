#include "cullis/scene/pose.hpp"
#include "gltf_fixture.hpp"
#include "near.hpp"

namespace cullis::scene {
namespace {

/// Each node's name, after its parent's.
std::string outline(const Scene& scene) {
    std::string text;
    for (const Node& node : scene.nodes)
        text += (node.parent == none ? "" : scene.nodes.at(node.parent).name + '/') + node.name + ' ';
    return text;
}

glm::dvec3 placed(const Pose& pose, uint32_t instance, const glm::dvec3& point) {
    return pose.world_from_mesh(instance) * glm::dvec4(point, 1);
}

TEST_F(Gltf, nodes_and_instances_are_numbered_depth_first) {
    set("nodes", R"([{'name':'e','mesh':0}, {'name':'d','mesh':0}, {'name':'outside','mesh':0}, {'name':'c'},
                     {'name':'a','children':[5,1]}, {'name':'b','children':[3],'mesh':0}])");
    set("scenes", "[{'nodes':[4,0]}]");
    const Scene scene = read();
    EXPECT_EQ(outline(scene), "a a/b b/c a/d e ");
    std::string instances;
    for (const Instance& instance : scene.instances) instances += scene.nodes.at(instance.node).name;
    EXPECT_EQ(instances, "bde");
}

TEST_F(Gltf, the_default_scene_is_read_else_the_first_else_all_roots) {
    set("nodes", "[{'name':'a'},{'name':'b'},{'name':'c','children':[1]}]");
    EXPECT_EQ(outline(read()), "a c c/b ");
    set("scenes", "[{'nodes':[2]},{'nodes':[0]},{}]");
    EXPECT_EQ(outline(read()), "c c/b ");
    set("scene", "1");
    EXPECT_EQ(outline(read()), "a ");
    set("scene", "2");
    EXPECT_EQ(outline(read()), "");
}

TEST_F(Gltf, a_scene_is_chosen_by_name_or_else_by_index) {
    set("nodes", "[{'name':'a'},{'name':'b'},{'name':'c'}]");
    set("scenes", "[{'name':'2','nodes':[0]},{'nodes':[1]},{'name':'night','nodes':[2]}]");
    EXPECT_EQ(outline(read({.scene = "night"})), "c ");
    EXPECT_EQ(outline(read({.scene = "1"})), "b ");
    EXPECT_EQ(outline(read({.scene = "2"})), "a ");
    EXPECT_EQ(read().file_scenes, (std::vector<std::string>{"2", "", "night"}));
}

TEST_F(Gltf, the_error_for_an_unknown_scene_lists_those_there_are) {
    EXPECT_TRUE(refused(write("a.glb", glb()), R"(there is no scene "0"; the file has none)", {.scene = "0"}));
    set("scenes", "[{},{'name':'night'}]");
    EXPECT_TRUE(refused(write("a.glb", glb()), R"(there is no scene "2"; the file has 0, 1 "night")", {.scene = "2"}));
}

TEST_F(Gltf, a_chain_of_nodes_may_be_deeper_than_any_stack) {
    constexpr int depth = 200'000;
    std::string nodes = "[{'mesh':0}";
    for (int i = 0; i < depth; ++i) nodes += ",{'translation':[1,0,0],'children':[" + std::to_string(i) + "]}";
    set("nodes", nodes + ']');
    const Scene scene = read();
    EXPECT_TRUE(near(placed(Pose(scene), 0, {0, 0, 0}), {depth, 0, 0}));
}

TEST_F(Gltf, transforms_keep_a_millimetre_at_the_radius_of_the_earth) {
    set("nodes", R"([{'mesh':0,'translation':[6400000.001,0,0],'rotation':[0,0,3,3],'scale':[2,3,4]},
                     {'mesh':0,'matrix':[0,2,0,0, -3,0,0,0, 0,0,4,0, 6400000.001,0,0,1]}])");
    const Scene scene = read();
    for (const uint32_t instance : {0, 1})
        EXPECT_TRUE(near(placed(Pose(scene), instance, {1, 1, 1}), {6'399'997.001, 2, 4}));
}

TEST_F(Gltf, each_copy_of_an_instanced_node_is_an_instance) {
    add_floats("VEC3", {10, 0, 0, 20, 0, 0});
    add_floats("VEC3", {1, 1, 1, 2, 3, 4});
    add_view(bytes_of<int8_t>({0, 0, 0, 127, 0, 0, 90, 90}));
    add_accessor("'bufferView':3,'componentType':5120,'normalized':true,'type':'VEC4','count':2");
    set("nodes", R"([{'mesh':0}, {'mesh':0,'translation':[0,0,100],'children':[2],'extensions':{
        'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':1,'SCALE':2,'ROTATION':3}}}}, {'mesh':0}])");
    const Scene scene = read();
    ASSERT_EQ(scene.instances.size(), 4);
    const Pose pose(scene);
    EXPECT_TRUE(near(placed(pose, 0, {1, 1, 1}), {1, 1, 1}));
    EXPECT_TRUE(near(placed(pose, 1, {1, 1, 1}), {11, 1, 101}));
    EXPECT_TRUE(near(placed(pose, 2, {1, 1, 1}), {17, 2, 104}));
    EXPECT_TRUE(near(placed(pose, 3, {1, 1, 1}), {1, 1, 101}));
}

TEST_F(Gltf, cameras_follow_their_nodes_and_borrow_their_names) {
    set("cameras", R"([{'type':'perspective','perspective':{'yfov':0.5,'znear':0.25,'zfar':9}},
        {'name':'plan','type':'orthographic','orthographic':{'xmag':7,'ymag':3,'znear':0,'zfar':50}}])");
    set("nodes", "[{'name':'door','camera':0},{'name':'roof','camera':1,'children':[0]}]");
    const Scene scene = read();
    ASSERT_EQ(scene.cameras.size(), 2);
    const SceneCamera& plan = scene.cameras[0];
    EXPECT_TRUE(plan.name == "plan" && plan.node == 0 && plan.lens.kind == Lens::Kind::orthographic);
    EXPECT_TRUE(plan.lens.height == 6 && plan.lens.near == 0 && plan.lens.far == 50);
    const SceneCamera& door = scene.cameras[1];
    EXPECT_TRUE(door.name == "door" && door.node == 1 && door.lens.kind == Lens::Kind::perspective);
    EXPECT_TRUE(door.lens.vertical_fov_rad == 0.5 && door.lens.near == 0.25);
}

TEST_F(Gltf, a_cameras_slips_are_mended_and_one_that_shows_nothing_is_left_out) {
    set("cameras", R"([{'type':'perspective','perspective':{'yfov':1,'znear':0,'zfar':0}},
        {'orthographic':{'ymag':-3,'znear':-5}}, {'type':'perspective','perspective':{'yfov':45,'znear':1}},
        {'type':'orthographic'}])");
    set("nodes", "[{'camera':0},{'camera':1},{'camera':2},{'camera':3}]");
    const std::vector<SceneCamera> cameras = read().cameras;
    ASSERT_EQ(cameras.size(), 2);
    EXPECT_EQ(cameras[0].lens.near, 1e-4);
    EXPECT_TRUE(cameras[1].lens.kind == Lens::Kind::orthographic && cameras[1].lens.height == 6 &&
                cameras[1].lens.near == 0);
    EXPECT_TRUE(warning().starts_with("left out 2 cameras whose field of view")) << warning();
}

TEST_F(Gltf, a_long_camera_name_is_cut_as_every_node_has_a_copy) {
    set("cameras", "[{'name':'" + std::string(100'000, 'x') + "','perspective':{'yfov':1}}]");
    set("nodes", "[{'camera':0}]");
    EXPECT_EQ(read().cameras.at(0).name.size(), 1024);
}

TEST_F(Gltf, a_name_is_never_cut_inside_a_character) {
    set("cameras", "[{'name':'" + std::string(1022, 'x') + "€','perspective':{'yfov':1}}]");
    set("nodes", "[{'camera':0}]");
    EXPECT_EQ(read().cameras.at(0).name, std::string(1022, 'x'));
    set("cameras", "[{'type':'" + std::string(199, 'x') + "€'}]");
    EXPECT_TRUE(refused("cameras[0]: \"" + std::string(199, 'x') + "...\""));
}

TEST_F(Gltf, channels_drive_the_scenes_nodes_and_the_rest_are_passed_over) {
    add_floats("SCALAR", {0, 2});
    add_floats("VEC3", {0, 0, 0, 8, 0, 0});
    add_floats("VEC4", {0, 0, 1, 0, 0, 0, 0, 1});
    add_floats("VEC3", {0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 3, 3, 3, 0, 0, 0});
    set("nodes", "[{},{'mesh':0}]");
    set("scenes", "[{'nodes':[1]}]");
    set("animations", R"([{'name':'go',
        'samplers':[{'input':1,'output':2}, {'input':1,'output':3,'interpolation':'STEP'},
                    {'input':1,'output':4,'interpolation':'CUBICSPLINE'}, {'input':1,'output':1}],
        'channels':[{'sampler':0,'target':{'node':1,'path':'translation'}},
                    {'sampler':1,'target':{'node':1,'path':'rotation'}},
                    {'sampler':2,'target':{'node':1,'path':'scale'}},
                    {'sampler':3,'target':{'node':1,'path':'weights'}},
                    {'sampler':3,'target':{'path':'pointer'}},
                    {'sampler':0,'target':{'node':0,'path':'translation'}}]}])");
    const Scene scene = read();
    const Animation& animation = scene.animations.at(0);
    EXPECT_EQ(animation.name, "go");
    EXPECT_EQ(animation.channels.size(), 3);
    Pose pose(scene, &animation);
    pose.seek(1);
    EXPECT_TRUE(near(placed(pose, 0, {1, 1, 1}), {2, -2, 2}));  // Doubled, half turned, moved by 4.
}

TEST_F(Gltf, an_animated_node_with_a_matrix_keeps_what_is_not_driven) {
    add_floats("SCALAR", {0});
    add_floats("VEC3", {0, 0, 10});
    set("nodes", "[{'mesh':0,'matrix':[0,-2,0,0, -3,0,0,0, 0,0,4,0, 5,5,5,1]}]");
    set("animations", R"([{'samplers':[{'input':1,'output':2}],
                           'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}])");
    const Scene scene = read();
    EXPECT_TRUE(near(placed(Pose(scene, &scene.animations.at(0)), 0, {1, 1, 1}), {-3, -2, 14}));
}

}  // namespace
}  // namespace cullis::scene
