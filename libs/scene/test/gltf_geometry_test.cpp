#include <cmath>

#include "gltf_fixture.hpp"
#include "near.hpp"

namespace cullis::scene {
namespace {

TEST_F(Gltf, indices_of_every_width_are_read) {
    add_view(bytes_of<uint8_t>({2, 1, 0}));
    add_view(bytes_of<uint16_t>({1, 0, 2}));
    add_view(bytes_of<uint32_t>({0, 2, 1, 1}));
    add_accessor("'bufferView':1,'componentType':5121,'type':'SCALAR','count':3");
    add_accessor("'bufferView':2,'componentType':5123,'type':'SCALAR','count':3");
    add_accessor("'bufferView':3,'componentType':5125,'type':'SCALAR','count':4");
    set("meshes", R"([{'primitives':[{'attributes':{'POSITION':0},'indices':1},
                                     {'attributes':{'POSITION':0},'indices':2},
                                     {'attributes':{'POSITION':0},'indices':3}]}])");
    EXPECT_EQ(faces_of(read().meshes.at(0)), (Faces{{2, 1, 0}, {1, 0, 2}, {0, 2, 1}}));
}

TEST_F(Gltf, strips_and_fans_keep_one_winding) {
    add_floats("VEC3", {0, 0, 0, 1, 1, 0, 2, 0, 0, 3, 1, 0, 4, 0, 0});
    add_view(bytes_of<uint8_t>({4, 3, 2, 1}));
    add_accessor("'bufferView':2,'componentType':5121,'type':'SCALAR','count':4");
    set_primitive("'attributes':{'POSITION':1},'mode':5");
    EXPECT_EQ(faces_of(read().meshes.at(0)), (Faces{{0, 1, 2}, {1, 3, 2}, {2, 3, 4}}));
    set_primitive("'attributes':{'POSITION':1},'mode':6,'indices':2");
    EXPECT_EQ(faces_of(read().meshes.at(0)), (Faces{{3, 2, 4}, {2, 1, 4}}));
}

TEST_F(Gltf, a_primitive_may_use_a_few_of_many_vertices) {
    add_floats("VEC3", {0, 0, 0, 1, 1, 0, 2, 0, 0, 3, 1, 0, 4, 0, 0});
    add_view(bytes_of<uint8_t>({4, 1, 3}));
    add_accessor("'bufferView':2,'componentType':5121,'type':'SCALAR','count':3");
    set_primitive("'attributes':{'POSITION':1},'indices':2");
    EXPECT_EQ(faces_of(read().meshes.at(0)), (Faces{{4, 1, 3}}));
}

TEST_F(Gltf, positions_of_every_component_type_are_read_plain_or_normalised) {
    add_view(bytes_of<int8_t>({-128, 0, 0, -127, 1, 0, 127, 0, 0}));
    add_view(bytes_of<int16_t>({-32768, 0, 0, -32767, 1, 0, 32767, 0, 0}));
    const auto read_as = [&](const std::string& members) {
        set("accessors", "[{'type':'VEC3','count':3," + members + "}]");
        return faces_of(read().meshes.at(0));
    };
    EXPECT_EQ(read_as("'bufferView':1,'componentType':5120"), (Faces{{-128, -127, 127}}));
    EXPECT_EQ(read_as("'bufferView':1,'componentType':5121"), (Faces{{128, 129, 127}}));
    EXPECT_EQ(read_as("'bufferView':2,'componentType':5122"), (Faces{{-32768, -32767, 32767}}));
    EXPECT_EQ(read_as("'bufferView':2,'componentType':5123"), (Faces{{32768, 32769, 32767}}));
    EXPECT_EQ(read_as("'bufferView':0,'componentType':5125"), (Faces{{0, 0x3F800000, 0x40000000}}));
    EXPECT_EQ(read_as("'bufferView':1,'componentType':5120,'normalized':true"), (Faces{{-1, -1, 1}}));
    EXPECT_EQ(read_as("'bufferView':2,'componentType':5122,'normalized':true"), (Faces{{-1, -1, 1}}));
    EXPECT_EQ(read_as("'bufferView':1,'componentType':5121,'normalized':true").at(0)[0], 128.0f / 255);
    EXPECT_EQ(read_as("'bufferView':2,'componentType':5123,'normalized':true").at(0)[0], 32768.0f / 65535);
}

TEST_F(Gltf, interleaved_normals_get_unit_length_and_broken_ones_shade_flat) {
    add_view(bytes_of<float>({5, 0, 0, 0, 3, 4, 6, 0, 0, 0, 0, 0, 7, 1, 0, NAN, 0, 1}), "'byteStride':24");
    add_accessor("'bufferView':1,'componentType':5126,'type':'VEC3','count':3");
    add_accessor("'bufferView':1,'byteOffset':12,'componentType':5126,'type':'VEC3','count':3");
    set_primitive("'attributes':{'POSITION':1,'NORMAL':2}");
    const Mesh mesh = read().meshes.at(0);
    ASSERT_EQ(faces_of(mesh), (Faces{{5, 6, 7}}));
    EXPECT_TRUE(near(mesh.vertices[0].normal, glm::dvec3(0, 0.6, 0.8)));
    EXPECT_TRUE(mesh.vertices[1].normal == glm::vec3(0) && mesh.vertices[2].normal == glm::vec3(0));
}

TEST_F(Gltf, missing_normals_are_zero_and_vertices_stay_shared) {
    add_floats("VEC3", {0, 0, 0, 1, 0, 0, 2, 1, 0, 0, 0, 0, 2, 1, 0, 3, 3, 3});
    set_primitive("'attributes':{'POSITION':1}");
    const Mesh mesh = read().meshes.at(0);
    EXPECT_EQ(mesh.vertices.size(), 4);
    for (const Vertex& vertex : mesh.vertices) EXPECT_TRUE(vertex.normal == glm::vec3(0));
}

TEST_F(Gltf, sparse_values_replace_those_of_the_view_or_zeros) {
    add_view(bytes_of<uint16_t>({9, 2}));
    add_view(bytes_of<float>({8, 0, 0}));
    const std::string sparse = R"('componentType':5126,'type':'VEC3','count':3,'sparse':{'count':1,
        'indices':{'bufferView':1,'byteOffset':2,'componentType':5123},'values':{'bufferView':2}})";
    set("accessors", "[{'bufferView':0," + sparse + "}]");
    EXPECT_EQ(faces_of(read().meshes.at(0)), (Faces{{0, 1, 8}}));
    set("accessors", "[{" + sparse + "}]");
    EXPECT_EQ(faces_of(read().meshes.at(0)), (Faces{{0, 0, 8}}));
}

TEST_F(Gltf, sparse_indices_may_come_in_any_order_and_the_last_for_an_element_holds) {
    add_view(bytes_of<uint8_t>({2, 0, 2}));
    add_view(bytes_of<float>({7, 0, 0, 8, 0, 0, 9, 1, 0}));
    set("accessors", R"([{'bufferView':0,'componentType':5126,'type':'VEC3','count':3,
        'sparse':{'count':3,'indices':{'bufferView':1,'componentType':5121},'values':{'bufferView':2}}}])");
    EXPECT_EQ(faces_of(read().meshes.at(0)), (Faces{{8, 1, 9}}));
}

TEST_F(Gltf, bounds_come_from_the_positions_and_not_the_accessor) {
    set("accessors", "[{'bufferView':0,'componentType':5126,'type':'VEC3','count':3,'min':[9,9,9],'max':[0]}]");
    const Box bounds = read().meshes.at(0).bounds;
    EXPECT_TRUE(bounds.min == glm::vec3(0) && bounds.max == glm::vec3(2, 1, 0));
}

TEST_F(Gltf, vertex_colours_of_any_type_are_fractions_whose_alpha_defaults_to_1) {
    add_floats("VEC3", {0.5, 2, -1, NAN, 0, 0, 0, 0, 0});
    add_bytes("VEC4", {255, 51, 0, 102, 0, 0, 0, 0, 0, 0, 0, 0});
    add_view(bytes_of<uint16_t>({0, 13107, 65535, 0, 0, 0, 0, 0, 0}));
    add_accessor("'bufferView':3,'componentType':5123,'normalized':true,'type':'VEC3','count':3");
    const auto colour_at = [&](const std::string& accessor, float x) {
        set_primitive("'attributes':{'POSITION':0,'COLOR_0':" + accessor + '}');
        const Mesh mesh = read().meshes.at(0);
        return mesh.texturing.at(vertex_at(mesh, x)).colour;
    };
    EXPECT_TRUE(near(colour_at("1", 0), {0.5, 1, 0, 1}));
    EXPECT_TRUE(near(colour_at("1", 1), {1, 1, 1, 1}));
    EXPECT_TRUE(near(colour_at("2", 0), {1, 0.2, 0, 0.4}));
    EXPECT_TRUE(near(colour_at("3", 0), {0, 0.2, 1, 1}));
}

TEST_F(Gltf, vertices_that_are_all_white_cost_no_texturing) {
    add_bytes("VEC3", {255, 255, 255, 255, 255, 255, 255, 255, 255});
    set_primitive("'attributes':{'POSITION':0,'COLOR_0':1}");
    EXPECT_TRUE(read().meshes.at(0).texturing.empty());
}

TEST_F(Gltf, lines_and_points_are_counted_in_one_warning_and_ids_stay) {
    set("materials", "[{'alphaMode':'BLEND'}]");
    set("meshes", R"([{'primitives':[{'attributes':{'POSITION':0},'mode':0}, {'attributes':{'POSITION':0},'mode':1},
                                     {'attributes':{'POSITION':0},'mode':3}]},
                      {'primitives':[{'attributes':{'POSITION':0},'material':0}]}])");
    set("nodes", "[{'mesh':0},{'mesh':1}]");
    EXPECT_EQ(warning(), "left out 2 line and 1 point primitives");
    const Scene scene = read();
    ASSERT_EQ(scene.instances.size(), 2);
    EXPECT_TRUE(scene.meshes.at(scene.instances[0].mesh).meshlets.empty());
    EXPECT_EQ(scene.meshes.at(scene.instances[1].mesh).triangles.size(), 1);
}

TEST_F(Gltf, meshes_that_the_scene_does_not_use_are_not_read) {
    set("meshes", "[{'primitives':7},{'name':'used','primitives':[{'attributes':{'POSITION':0}},{'attributes':{}}]}]");
    set("nodes", "[{'mesh':1}]");
    const Scene scene = read();
    ASSERT_EQ(scene.meshes.size(), 1);
    EXPECT_EQ(scene.meshes[0].name, "used");
    EXPECT_EQ(scene.instances.at(0).mesh, 0);
}

}  // namespace
}  // namespace cullis::scene
