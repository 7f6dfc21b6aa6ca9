#include <cmath>

#include "cullis/error.hpp"
#include "gltf_fixture.hpp"

namespace cullis::scene {
namespace {

std::string instanced(const std::string& attributes) {
    return "{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{" + attributes + "}}}}";
}

TEST_F(Gltf, a_node_cycle_is_refused) {
    set("nodes", "[{'children':[0]}]");
    EXPECT_TRUE(refused("nodes[0]: is its own ancestor"));
    set("nodes", "[{},{'children':[2,0]},{'children':[1]}]");
    EXPECT_TRUE(refused("nodes[1]: is its own ancestor"));
}

TEST_F(Gltf, a_node_with_two_places_is_refused) {
    set("nodes", "[{'children':[2]},{'children':[2]},{}]");
    EXPECT_TRUE(refused("nodes[2]: has two parents"));
    set("nodes", "[{'children':[1]},{}]");
    set("scenes", "[{'nodes':[0,1]}]");
    EXPECT_TRUE(refused("scenes[0].nodes: nodes[1] has a parent"));
    set("scenes", "[{'nodes':[0,0]}]");
    EXPECT_TRUE(refused("scenes[0].nodes: nodes[0] is listed twice"));
}

TEST_F(Gltf, a_scene_that_names_nothing_is_refused) {
    set("scenes", "[{'nodes':[0,1]}]");
    EXPECT_TRUE(refused("scenes[0].nodes[1]: there is no nodes[1]"));
    set("scene", "1");
    EXPECT_TRUE(refused("scene: there is no scenes[1]"));
}

TEST_F(Gltf, a_damaged_node_is_named) {
    for (const auto [json, message] : Damages{
             {"{}", "nodes: must be an array"},
             {"[{},7]", "nodes[1]: must be an object"},
             {"[{},{'mesh':0,}]", "nodes[1]: the JSON is damaged"},
             {"[{} {}]", "nodes: the JSON is damaged"},
             {"[{'scale':[NaN,1,1]}]", "nodes[0]: the JSON is damaged (NaN and Infinity are not"},
             {"[{'scale':[-Infinity,1,1]}]", "nodes[0]: the JSON is damaged (NaN and Infinity are not"},
             {"[{'scale':[1e999,1,1]}]", "nodes[0]: the JSON is damaged"},
             {"[{'name':3}]", "nodes[0].name: must be a string"},
             {"[{'mesh':'0'}]", "nodes[0].mesh: must be a whole number"},
             {"[{'mesh':-1}]", "nodes[0].mesh: must be a whole number"},
             {"[{'mesh':0.5}]", "nodes[0].mesh: must be a whole number"},
             {"[{'mesh':4294967296}]", "nodes[0].mesh: there is no meshes[4294967296]"},
             {"[{'camera':0}]", "nodes[0].camera: there is no cameras[0]"},
             {"[{'children':[1,2]},{}]", "nodes[0].children[1]: there is no nodes[2]"},
             {"[{'rotation':[0,0,1]}]", "nodes[0].rotation: must be 4 numbers"},
             {"[{'translation':[0,null,1]}]", "nodes[0].translation: must be 3 numbers"},
             {"[{'translation':[1e39,0,0]}]", "nodes[0]: its transform"},
             {"[{'scale':[1e30,1,1]},{'scale':[1e30,1,1],'children':[0]}]", "nodes[0]: its transform"},
         }) {
        set("nodes", json);
        EXPECT_TRUE(refused(message)) << json;
    }
}

TEST_F(Gltf, json_that_nests_past_the_limit_is_refused) {
    const auto nest = [&](size_t depth) {
        set("nodes", "[{'extras':" + std::string(depth, '[') + std::string(depth, ']') + "}]");
    };
    nest(1000);
    EXPECT_EQ(read().nodes.size(), 1);
    nest(1'000'000);
    EXPECT_TRUE(refused("nodes[0]: the JSON nests past the limit of 1024 levels"));
}

TEST_F(Gltf, of_many_faults_the_first_is_reported) {
    set("nodes", "[{},{}," + repeated("{'mesh':9}", 20'000).substr(1));
    EXPECT_TRUE(refused("nodes[2].mesh: "));
}

TEST_F(Gltf, a_damaged_buffer_view_is_named) {
    for (const auto [json, message] : Damages{
             {"[{'buffer':1,'byteLength':36}]", "bufferViews[0].buffer: there is no buffers[1]"},
             {"[{'buffer':0}]", "bufferViews[0]: lacks \"byteLength\""},
             {"[{'buffer':0,'byteOffset':1,'byteLength':36}]", "bufferViews[0]: ends at byte 37"},
             {"[{'buffer':0,'byteOffset':18446744073709551615,'byteLength':36}]", "bufferViews[0].byteOffset: "},
             {"[{'buffer':0,'byteLength':36,'byteStride':8}]", "accessors[0]: its elements are longer"},
             {"[{'buffer':0,'byteLength':36,'byteStride':9007199254740992}]", "accessors[0]: 3 elements"},
         }) {
        set("bufferViews", json);
        EXPECT_TRUE(refused(message)) << json;
    }
}

TEST_F(Gltf, a_damaged_accessor_is_named) {
    add_view(bytes_of<uint8_t>({3}));
    for (
        const auto [json, message] : Damages{
            {"'bufferView':2,'count':3", "accessors[0].bufferView: there is no bufferViews[2]"},
            {"'bufferView':0,'count':4", "accessors[0]: 4 elements from byte 0 do not fit"},
            {"'bufferView':0,'count':3,'byteOffset':1", "accessors[0]: 3 elements from byte 1 do not fit"},
            {"'bufferView':0,'count':4294967299", "accessors[0]: has 2^32 elements"},
            {"'count':4000000000", "accessors[0]: has no buffer view"},
            {"'count':3,'componentType':5124", "accessors[0].componentType: "},
            {"'count':3,'type':'VEC5'", "accessors[0].type: "},
            {"'count':3,'sparse':{'count':2,'indices':{'bufferView':1,'componentType':5121},'values':{'bufferView':0}}",
             "accessors[0].sparse.indices: 2 elements"},
            {"'count':3,'sparse':{'count':1,'indices':{'bufferView':1,'componentType':5121},'values':{'bufferView':0}}",
             "accessors[0]: sparse index 3 is out of range"},
        }) {
        set("accessors", "[{" + std::string(json) + ",'componentType':5126,'type':'VEC3'}]");
        EXPECT_TRUE(refused(message)) << json;
    }
}

TEST_F(Gltf, a_damaged_primitive_is_named) {
    add_floats("VEC3", {0, 0, 0, 1, INFINITY, 0, 2, 0, 0});
    add_floats("SCALAR", {0, 1, 2});
    add_floats("VEC3", {0, 0, 1});
    add_view(bytes_of<uint8_t>({0, 1, 3}));
    add_accessor("'bufferView':4,'componentType':5121,'type':'SCALAR','count':3");
    for (const auto [json, message] : Damages{
             {"", "meshes[0].primitives[0]: lacks \"attributes\""},
             {"'attributes':{'POSITION':5}", "meshes[0].primitives[0].attributes.POSITION: there is no accessors[5]"},
             {"'attributes':{'POSITION':2}", "meshes[0].primitives[0].attributes.POSITION: needs a VEC3"},
             {"'attributes':{'POSITION':1}", "accessors[1]: element 1 is not finite"},
             {"'attributes':{'POSITION':0,'NORMAL':3}", "meshes[0].primitives[0].attributes.NORMAL: "},
             {"'attributes':{'POSITION':0},'indices':2", "accessors[2]: indices must be unsigned"},
             {"'attributes':{'POSITION':0},'indices':4", "accessors[4]: index 3 is out of range for 3 vertices"},
             {"'attributes':{'POSITION':0},'material':0", "meshes[0].primitives[0].material: there is no"},
             {"'attributes':{'POSITION':0},'mode':7", "meshes[0].primitives[0]: 7 is not a primitive mode"},
         }) {
        set_primitive(json);
        EXPECT_TRUE(refused(message)) << json;
    }
}

TEST_F(Gltf, a_damaged_material_or_camera_is_named) {
    set("nodes", "[{'camera':0}]");
    set("cameras", "[{'type':'perspective','perspective':{'yfov':'wide','znear':1}}]");
    EXPECT_TRUE(refused("cameras[0].perspective.yfov: must be a number"));
    set("cameras", "[{'type':'fisheye'}]");
    EXPECT_TRUE(refused("cameras[0]: \"fisheye\""));
    set("materials", "[{'alphaMode':'ADD'}]");
    EXPECT_TRUE(refused("materials[0]: \"ADD\""));
}

TEST_F(Gltf, damaged_instancing_is_named) {
    add_floats("VEC3", {0, NAN, 0});
    set("nodes", '[' + instanced("'TRANSLATION':0,'SCALE':1") + ']');
    EXPECT_TRUE(refused("nodes[0].extensions.EXT_mesh_gpu_instancing.attributes: all must have the same count"));
    set("nodes", '[' + instanced("'SCALE':1") + ']');
    EXPECT_TRUE(refused("accessors[1]: element 0 is not finite"));
}

TEST_F(Gltf, a_damaged_animation_is_named) {
    add_floats("SCALAR", {0, 1, 2});
    add_floats("SCALAR", {0, 2, 1});
    add_floats("SCALAR", {});
    for (const auto [json, message] : Damages{
             {"", "animations[0].channels[0].sampler: there is no sampler 0"},
             {"{'input':2,'output':0}", "accessors[2]: key 2 is earlier"},
             {"{'input':3,'output':0}", "animations[0].samplers[0]: has no keys"},
             {"{'input':1,'output':0,'interpolation':'CUBICSPLINE'}", "animations[0].samplers[0]: needs 9 values"},
             {"{'input':1,'output':0,'interpolation':'EASE'}", "animations[0].samplers[0]: \"EASE\""},
         }) {
        set("animations",
            "[{'channels':[{'sampler':0,'target':{'node':0,'path':'scale'}}],'samplers':[" + std::string(json) + "]}]");
        EXPECT_TRUE(refused(message)) << json;
    }
}

TEST_F(Gltf, a_small_file_that_multiplies_past_a_limit_is_refused) {
    add_accessor("'componentType':5126,'type':'VEC3','count':65536");
    add_accessor("'componentType':5126,'type':'SCALAR','count':65536");
    set("nodes", repeated(instanced("'TRANSLATION':1"), 513));
    EXPECT_TRUE(refused("nodes[512]: takes the scene past the limit of 33554432 instances"));

    set("nodes", "[{'mesh':0}]");
    set("meshes", "[{'primitives':" + repeated("{'attributes':{'POSITION':1},'mode':5}", 17'000) + "}]");
    EXPECT_TRUE(refused("meshes: 1114078000 triangles are past the limit"));

    set_primitive("'attributes':{'POSITION':0}");
    set("animations", "[{'samplers':[{'input':2,'output':1}],'channels':" +
                          repeated("{'sampler':0,'target':{'node':0,'path':'scale'}}", 2049) + "}]");
    EXPECT_TRUE(refused("animations[0]: takes the scene past the limit"));
}

TEST_F(Gltf, any_one_byte_changed_gives_a_scene_or_an_input_error) {
    set("nodes", "[{'children':[1],'scale':[1,2,3]}," + instanced("'TRANSLATION':0") + ']');
    const std::string clean = glb();
    for (size_t i = 0; i < clean.size(); ++i) {
        for (const char byte : {'9', '"', '}', '[', '\xFF'}) {
            try {
                read_gltf(write("a.glb", std::string(clean).replace(i, 1, 1, byte)));
            } catch (const Error& error) {
                EXPECT_EQ(error.kind(), Error::Kind::input);
            }
        }
    }
}

}  // namespace
}  // namespace cullis::scene
