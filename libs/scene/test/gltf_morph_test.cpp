#include <cmath>

#include "cullis/scene/pose.hpp"
#include "gltf_fixture.hpp"
#include "image_writer.hpp"

namespace cullis::scene {
namespace {

using Weights = std::vector<float>;

class GltfMorph : public Gltf {
protected:
    void set_targets(const std::string& targets) { set_primitive("'attributes':{'POSITION':0},'targets':" + targets); }

    /// Drives the first node's weights, with accessor 1 as the times and 2 as the values.
    void animate(const std::string& interpolation, size_t channel_count = 1) {
        set("animations", "[{'samplers':[{'input':1,'output':2,'interpolation':'" + interpolation + "'}],'channels':" +
                              repeated("{'sampler':0,'target':{'node':0,'path':'weights'}}", channel_count) + "}]");
    }
};

TEST_F(GltfMorph, a_vertex_lists_only_the_targets_that_move_it) {
    add_view(bytes_of<uint8_t>({2}));
    add_view(bytes_of<float>({0, 0, 8}));
    add_accessor(R"('componentType':5126,'type':'VEC3','count':3,
        'sparse':{'count':1,'indices':{'bufferView':1,'componentType':5121},'values':{'bufferView':2}})");
    set_targets("[{'POSITION':1},{},{'POSITION':0}]");
    const Mesh mesh = read().meshes.at(0);
    EXPECT_TRUE(displacements_at(mesh, 0).empty());
    EXPECT_EQ(displacements_at(mesh, 1).size(), 1);
    const std::vector<Displacement> moves = displacements_at(mesh, 2);
    ASSERT_EQ(moves.size(), 2);
    EXPECT_TRUE(moves[0].target == 0 && moves[0].position == glm::vec3(0, 0, 8));
    EXPECT_TRUE(moves[1].target == 2 && moves[1].position == glm::vec3(2, 1, 0));
}

TEST_F(GltfMorph, sparse_positions_and_normals_of_one_target_displace_each_vertex_once) {
    add_view(bytes_of<uint8_t>({1, 2, 0, 2}));
    add_view(bytes_of<float>({0, 0, 8, 0, 0, 9}));
    for (const std::string offset : {"0", "2"}) {
        add_accessor(
            "'componentType':5126,'type':'VEC3','count':3,'sparse':{'count':2,'values':{'bufferView':2},"
            "'indices':{'bufferView':1,'componentType':5121,'byteOffset':" +
            offset + "}}");
    }
    set_primitive("'attributes':{'POSITION':0,'NORMAL':0},'targets':[{'POSITION':1,'NORMAL':2}]");
    const Mesh mesh = read().meshes.at(0);
    for (const auto [x, position, normal] : {std::array{0.0F, 0.0F, 8.0F}, {1, 8, 0}, {2, 9, 9}}) {
        const std::vector<Displacement> moves = displacements_at(mesh, x);
        EXPECT_TRUE(moves.size() == 1 && moves[0].position.z == position && moves[0].normal.z == normal) << x;
    }
}

TEST_F(GltfMorph, normals_and_tangents_are_displaced_only_where_the_primitive_has_them) {
    add_floats("VEC4", {2, 0, 0, 1, 2, 0, 0, 1, 2, 0, 0, 1});
    set_targets("[{'NORMAL':0,'TANGENT':0}]");
    EXPECT_TRUE(read().meshes.at(0).deformation.empty());

    set("images", "[{'uri':'" + data_uri(Png().file()) + "'}]");
    set("textures", "[{'source':0}]");
    set("materials", "[{'normalTexture':{'index':0}}]");
    set_primitive(
        "'material':0,'attributes':{'POSITION':0,'NORMAL':0,'TANGENT':1},'targets':[{'NORMAL':0,'TANGENT':1}]");
    const Displacement move = displacements_at(read().meshes.at(0), 2).at(0);
    EXPECT_TRUE(move.position == glm::vec3(0) && move.normal == glm::vec3(2, 1, 0) &&
                move.tangent == glm::vec3(2, 0, 0));
}

TEST_F(GltfMorph, displacements_follow_their_vertices_out_of_a_shared_array) {
    add_floats("VEC3", {9, 0, 0, 1, 0, 0, 2, 1, 0, 3, 5, 0});
    add_bytes("SCALAR", {3, 1, 2});
    set_primitive("'indices':2,'attributes':{'POSITION':1},'targets':[{'POSITION':1}]");
    const Mesh mesh = read().meshes.at(0);
    for (const float x : {1.0F, 2.0F, 3.0F}) EXPECT_EQ(displacements_at(mesh, x).at(0).position.x, x);
}

TEST_F(GltfMorph, a_nodes_weights_replace_its_meshes_even_when_meshes_are_shared) {
    const std::string primitives = "'primitives':[{'attributes':{'POSITION':0},'targets':[{'POSITION':0},{}]}]}";
    set("meshes", "[{'weights':[0.5,0.25,9]," + primitives + ",{" + primitives + ']');
    set("nodes", "[{'mesh':0},{},{'mesh':0,'weights':[1,-1]},{'mesh':1}]");
    const Scene scene = read();
    ASSERT_TRUE(scene.meshes.size() == 1 && scene.morphs.size() == 3);
    EXPECT_EQ(scene.morphs[0].weights, (Weights{0.5, 0.25}));
    EXPECT_EQ(scene.morphs[1].weights, (Weights{1, -1}));
    EXPECT_EQ(scene.morphs[2].weights, (Weights{0, 0}));
    EXPECT_EQ(scene.morphs[2].node, 3);
}

TEST_F(GltfMorph, a_channel_drives_every_target_and_leaves_the_nodes_matrix_alone) {
    add_floats("SCALAR", {0, 2});
    add_floats("SCALAR", {0, 1, 2, 3, 4, 5, 2, 3, 4, 5, 6, 7});
    set_targets(repeated("{'POSITION':0}", 6));
    set("nodes", "[{'mesh':0,'matrix':[1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,0,1]}]");
    animate("LINEAR");
    const Scene scene = read();
    EXPECT_TRUE(std::holds_alternative<Affine>(scene.nodes.at(0).parent_from_node));
    Pose pose(scene, &scene.animations.at(0));
    pose.seek(1);
    EXPECT_EQ(Weights(std::from_range, pose.weights(0)), (Weights{1, 2, 3, 4, 5, 6}));
}

TEST_F(GltfMorph, a_cubic_key_has_all_in_tangents_then_all_values_then_all_out_tangents) {
    add_floats("SCALAR", {0});
    add_floats("SCALAR", {1, 2, 3, 4, 5, 6});
    set_targets("[{},{}]");
    animate("CUBICSPLINE");
    EXPECT_TRUE(read().animations.at(0).channels.at(0).values ==
                (std::vector<glm::vec4>{{1, 2, 0, 0}, {3, 4, 0, 0}, {5, 6, 0, 0}}));
}

TEST_F(GltfMorph, a_damaged_target_or_weight_is_named) {
    add_floats("SCALAR", {0});
    add_floats("SCALAR", {1, 2, 3});
    add_floats("VEC3", {0, 0, 0, 0, NAN, 0, 0, 0, 0});
    add_floats("VEC3", {0, 0, 0});
    for (const auto [json, message] : Damages{
             {"{}", "meshes[0].primitives[0].targets: must be an array"},
             {"[{'POSITION':1}]", "meshes[0].primitives[0].targets[0].POSITION: needs a VEC3"},
             {"[{},{'POSITION':4}]", "meshes[0].primitives[0].targets[1].POSITION: there must be as many"},
             {"[{'POSITION':3}]", "accessors[3]: element 1 is not finite"},
         }) {
        set_targets(json);
        EXPECT_TRUE(refused(message)) << json;
    }
    set_targets("[{},{}]");
    animate("STEP");
    EXPECT_TRUE(refused("animations[0].samplers[0]: needs 2 values for its keys, but has 3"));
    set("nodes", "[{'mesh':0,'weights':[0,1e99]}]");
    EXPECT_TRUE(refused("nodes[0].weights[1]: is not finite"));
}

TEST_F(GltfMorph, a_small_file_that_multiplies_its_targets_past_a_limit_is_refused) {
    add_floats("SCALAR", {0});
    add_accessor("'componentType':5126,'type':'SCALAR','count':65536");
    add_accessor("'componentType':5126,'type':'VEC3','count':65535");
    set_primitive("'attributes':{'POSITION':3},'targets':" + repeated("{}", 5000));
    EXPECT_TRUE(refused("meshes: 327675000 morph targets of vertices are past the limit"));

    set_targets(repeated("{}", 65536));
    animate("STEP", 1025);
    EXPECT_TRUE(refused("animations[0]: takes the scene past the limit of 16777216 channels"));
    set("nodes", repeated("{'mesh':0}", 1025));
    EXPECT_TRUE(refused("nodes[1024]: takes the scene past the limit of 67108864 morph weights"));
}

}  // namespace
}  // namespace cullis::scene
