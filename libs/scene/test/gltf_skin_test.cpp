#include <cmath>
#include <format>

#include "cullis/scene/pose.hpp"
#include "gltf_fixture.hpp"
#include "near.hpp"

namespace cullis::scene {
namespace {

using Shares = std::vector<std::pair<uint32_t, float>>;

/// The triangle has a skin of three joints, which are nodes 1 to 3.
class GltfSkin : public Gltf {
protected:
    GltfSkin() {
        add_bytes("VEC4", {0, 1, 99, 99, 2, 1, 0, 0, 2, 0, 0, 0});
        add_floats("VEC4", {1, 3, 0, 0, -1, 0.5, NAN, 0, 0, 0, 0, 0});
        set_primitive("'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}");
        set("nodes", "[{'mesh':0,'skin':0},{},{},{}]");
        set("skins", "[{'joints':[1,2,3]}]");
    }
};

/// The joints and weights of the vertex with that x.
Shares shares_at(const Mesh& mesh, float x) {
    const size_t vertex = vertex_at(mesh, x);
    const Deformation& deformation = mesh.deformation;
    Shares shares;
    for (uint32_t i = deformation.starts.at(vertex).influence; i < deformation.starts.at(vertex + 1).influence; ++i)
        shares.emplace_back(mesh.skin_joint(deformation.influences.at(i).joint), deformation.influences.at(i).weight);
    return shares;
}

TEST_F(GltfSkin, weights_that_are_not_positive_are_dropped_and_the_rest_add_up_to_1) {
    const Mesh mesh = read().meshes.at(0);
    EXPECT_EQ(shares_at(mesh, 0), (Shares{{0, 0.25F}, {1, 0.75F}}));
    EXPECT_EQ(shares_at(mesh, 1), (Shares{{1, 1.0F}}));
}

TEST_F(GltfSkin, a_vertex_with_no_weight_follows_its_first_joint_or_else_the_skins) {
    EXPECT_EQ(shares_at(read().meshes.at(0), 2), (Shares{{2, 1.0F}}));
    set("skins", "[{'joints':[1,2]}]");
    EXPECT_EQ(shares_at(read().meshes.at(0), 2), (Shares{{0, 1.0F}}));
}

TEST_F(GltfSkin, every_set_of_joints_counts) {
    add_bytes("VEC4", {0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 1, 0});
    add_bytes("VEC4", {0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 9, 0});
    set_primitive("'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2,'JOINTS_1':3,'WEIGHTS_1':4}");
    const Mesh mesh = read().meshes.at(0);
    EXPECT_EQ(shares_at(mesh, 0), (Shares{{0, 0.125F}, {1, 0.375F}, {2, 0.5F}}));
    EXPECT_EQ(shares_at(mesh, 2), (Shares{{1, 1.0F}}));
}

TEST_F(GltfSkin, a_mesh_has_only_the_joints_that_move_it_and_follows_those) {
    add_bytes("VEC4", {3, 0, 0, 0, 1, 0, 0, 0, 3, 0, 0, 0});
    add_floats("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    set_primitive("'attributes':{'POSITION':0,'JOINTS_0':3,'WEIGHTS_0':4}");
    set("nodes", "[{'mesh':0,'skin':0},{},{'translation':[0,0,-5]},{},{'translation':[0,0,7]}]");
    set("skins", "[{'joints':[1,2,3,4]}]");
    const Scene scene = read();
    EXPECT_EQ(scene.meshes.at(0).joint_count, 2);
    EXPECT_EQ(shares_at(scene.meshes[0], 1), (Shares{{1, 1.0F}}));
    const WorldBox bounds = Pose(scene).bounds();
    EXPECT_TRUE(near(bounds.min, {0, 0, -5}) && near(bounds.max, {2, 1, 7}));
}

TEST_F(GltfSkin, inverse_bind_matrices_are_by_columns_and_default_to_the_identity) {
    EXPECT_TRUE(read().skins.at(0).joints.at(2).node_from_mesh == Affine(1));
    add_floats("MAT4",
               {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 7, 8, 9, 1});
    set("skins", "[{'joints':[3,1],'inverseBindMatrices':3}]");
    const Skin::Joint joint = read().skins.at(0).joints.at(1);
    EXPECT_EQ(joint.node, 1);
    EXPECT_TRUE(near(joint.node_from_mesh * glm::dvec4(1, 0, 0, 1), {7, 10, 9}));
}

TEST_F(GltfSkin, a_skeleton_outside_the_scene_comes_with_its_ancestors_and_draws_nothing) {
    set("cameras", "[{'perspective':{'yfov':1}}]");
    set("nodes",
        "[{'name':'rig','mesh':0,'children':[2,3]},{'mesh':0,'skin':1},{'name':'a','camera':0},{'name':'b'},{}]");
    set("skins", "[{'joints':[4]},{'joints':[3,2]}]");
    set("scenes", "[{'nodes':[1]}]");
    const Scene scene = read();
    ASSERT_TRUE(scene.nodes.size() == 4 && scene.instances.size() == 1 && scene.cameras.empty());
    const Node& joint = scene.nodes.at(scene.skins.at(scene.instances[0].skin).joints.at(0).node);
    EXPECT_TRUE(joint.name == "b" && scene.nodes.at(joint.parent).name == "rig");
}

TEST_F(GltfSkin, a_mesh_used_with_a_skin_and_without_has_joints_only_with) {
    set("nodes", "[{'mesh':0,'skin':0},{'mesh':0},{'mesh':0,'skin':0},{}]");
    const Scene scene = read();
    EXPECT_TRUE(scene.is_skinned(scene.instances.at(0)) && scene.instances[0].mesh == scene.instances.at(2).mesh);
    EXPECT_TRUE(scene.instances[1].skin == none && scene.meshes.at(scene.instances[1].mesh).deformation.empty());
}

TEST_F(GltfSkin, a_skin_is_passed_over_only_if_no_primitive_has_joints) {
    add_floats("VEC3", {5, 0, 0, 6, 0, 0, 7, 1, 0});
    set("meshes",
        "[{'primitives':[{'attributes':{'POSITION':3}},{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}}]}]");
    EXPECT_EQ(shares_at(read().meshes.at(0), 5), (Shares{{0, 1.0F}}));
    set_primitive("'attributes':{'POSITION':0}");
    const Scene scene = read();
    EXPECT_FALSE(scene.is_skinned(scene.instances.at(0)));
}

TEST_F(GltfSkin, a_joint_past_any_skin_of_the_mesh_is_refused) {
    set("nodes", "[{'mesh':0,'skin':0},{'mesh':0,'skin':1},{},{}]");
    set("skins", "[{'joints':[1,2,3]},{'joints':[1]}]");
    const std::string message = "accessors[1]: element 0 names a joint that is out of range for a skin of 1";
    EXPECT_TRUE(refused(message));
    set("meshes", repeated("{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}}]}", 2));
    set("nodes", "[{'mesh':0,'skin':0},{'mesh':1,'skin':1},{},{}]");
    EXPECT_TRUE(refused(message)) << "though the second mesh is the first's twin";
}

TEST_F(GltfSkin, a_damaged_skin_is_named) {
    add_floats("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, NAN, 0, 0, 1});
    for (const auto [json, message] : Damages{
             {"[]", "nodes[0].skin: there is no skins[0]"},
             {"[{}]", "skins[0]: lacks \"joints\""},
             {"[{'joints':[]}]", "skins[0]: has no joints"},
             {"[{'joints':[1,4]}]", "skins[0].joints[1]: there is no nodes[4]"},
             {"[{'joints':[1],'inverseBindMatrices':2}]", "skins[0].inverseBindMatrices: needs a MAT4"},
             {"[{'joints':[1,2],'inverseBindMatrices':3}]", "skins[0].inverseBindMatrices: there must be a matrix"},
             {"[{'joints':[1],'inverseBindMatrices':3}]", "accessors[3]: element 0 is not finite"},
         }) {
        set("skins", json);
        EXPECT_TRUE(refused(message)) << json;
    }
}

TEST_F(GltfSkin, a_small_file_that_multiplies_its_joints_past_a_limit_is_refused) {
    add_accessor("'componentType':5126,'type':'VEC3','count':65535");
    add_accessor("'componentType':5126,'type':'VEC4','count':65535");
    std::string attributes = "'POSITION':3";
    for (int i = 0; i < 64; ++i) attributes += std::format(",'JOINTS_{0}':4,'WEIGHTS_{0}':4", i);
    set("meshes", "[{'primitives':" + repeated("{'attributes':{" + attributes + "}}", 65) + "}]");
    EXPECT_TRUE(refused("meshes: 1090502400 joints of vertices are past the limit"));
    set_primitive("'attributes':{" + attributes + ",'JOINTS_64':4,'WEIGHTS_64':4}");
    EXPECT_TRUE(refused("meshes[0].primitives[0].attributes: is past the limit of 64 sets of joints"));
}

}  // namespace
}  // namespace cullis::scene
