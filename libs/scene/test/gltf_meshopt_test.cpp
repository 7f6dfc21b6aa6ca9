#include <format>

#include "gltf_fixture.hpp"
#include "near.hpp"
#include "stream_writer.hpp"

namespace cullis::scene {
namespace {

constexpr const char* three_positions = "'mode':'ATTRIBUTES','count':3,'byteStride':12";

class GltfMeshopt : public Gltf {
protected:
    GltfMeshopt() { set("extensionsRequired", "['EXT_meshopt_compression','KHR_meshopt_compression']"); }

    /// Compresses the triangle's positions into view 1 and accessor 1, and draws those.
    void add_positions(size_t bytes_cut = 0) {
        const std::string stream = meshopt_attributes(bytes_of<float>({5, 0, 0, 6, 0, 0, 7, 1, 0}), 12);
        add_meshopt_view(stream.substr(0, stream.size() - bytes_cut), three_positions);
        add_accessor("'bufferView':1,'componentType':5126,'type':'VEC3','count':3");
        set_primitive("'attributes':{'POSITION':1}");
    }

    /// Makes the only view one of the triangle's own bytes, with these members in its extension.
    void set_extension(const std::string& members, size_t copies = 1) {
        set("bufferViews", repeated("{'buffer':0,'byteLength':36,'extensions':{'EXT_meshopt_compression':{" + members +
                                        ",'buffer':0,'byteLength':36}}}",
                                    copies));
    }
};

TEST_F(GltfMeshopt, attributes_triangles_and_indices_are_decoded_under_either_name) {
    add_positions();
    add_meshopt_view(meshopt_attributes(binary().substr(0, 36), 12, 1), three_positions, "KHR_meshopt_compression");
    add_meshopt_view(meshopt_triangles({0, 1, 2}), "'mode':'TRIANGLES','count':3,'byteStride':2");
    add_meshopt_view(meshopt_indices({2, 1, 0}), "'mode':'INDICES','count':3,'byteStride':4");
    add_accessor("'bufferView':2,'componentType':5126,'type':'VEC3','count':3");
    add_accessor("'bufferView':3,'componentType':5123,'type':'SCALAR','count':3");
    add_accessor("'bufferView':4,'componentType':5125,'type':'SCALAR','count':3");
    set("meshes",
        R"([{'primitives':[{'attributes':{'POSITION':1},'indices':3}, {'attributes':{'POSITION':2},'indices':4}]}])");
    EXPECT_EQ(faces_of(read().meshes.at(0)), (Faces{{5, 6, 7}, {2, 1, 0}}));
}

TEST_F(GltfMeshopt, every_filter_is_undone) {
    struct Case {
        const char* filter;
        size_t stride;
        const char* component_type;
    };
    const std::vector<float> values{1, 0, 0, 0, 0, 1, 0, 0, 0.36F, 0.48F, 0.8F, 0};
    for (size_t number = 1;
         const auto [filter, stride, component_type] : std::initializer_list<Case>{{"OCTAHEDRAL", 4, "5120"},
                                                                                   {"OCTAHEDRAL", 8, "5122"},
                                                                                   {"QUATERNION", 8, "5122"},
                                                                                   {"EXPONENTIAL", 16, "5126"},
                                                                                   {"COLOR", 4, "5121"},
                                                                                   {"COLOR", 8, "5123"}}) {
        const std::string index = std::to_string(number++);
        add_meshopt_view(meshopt_filtered(filter, stride, values),
                         std::format("'mode':'ATTRIBUTES','count':3,'byteStride':{},'filter':'{}'", stride, filter));
        add_accessor(std::format("'bufferView':{},'componentType':{},'normalized':true,'type':'VEC4','count':3", index,
                                 component_type));
        set_primitive("'attributes':{'POSITION':0,'COLOR_0':" + index + '}');
        const Mesh mesh = read().meshes.at(0);
        EXPECT_TRUE(near(mesh.texturing.at(vertex_at(mesh, 2)).colour, {0.36, 0.48, 0.8, 0}, 0.02)) << filter << stride;
    }
}

TEST_F(GltfMeshopt, a_fallback_buffer_is_never_opened) {
    add_positions();
    set("buffers",
        "[{'byteLength':" + std::to_string(binary().size()) +
            "},{'byteLength':36,'uri':'missing.bin','extensions':{'EXT_meshopt_compression':{'fallback':true}}}]");
    EXPECT_EQ(faces_of(read().meshes.at(0)), (Faces{{5, 6, 7}}));
    set("bufferViews", "[{'buffer':1,'byteLength':36}]");
    EXPECT_TRUE(refused("buffers[1]: has neither a URI nor a binary chunk, or is only a fallback"));
}

TEST_F(GltfMeshopt, a_damaged_stream_is_refused_only_if_it_is_used) {
    add_positions(1);
    EXPECT_TRUE(refused("bufferViews[1].extensions.EXT_meshopt_compression: the compressed data is damaged"));
    set_primitive("'attributes':{'POSITION':0}");
    EXPECT_EQ(faces_of(read().meshes.at(0)), (Faces{{0, 1, 2}}));
}

TEST_F(GltfMeshopt, what_the_decoder_cannot_take_is_named) {
    for (const auto [json, message] : Damages{
             {"'mode':'ZIP'", "\"ZIP\" is not a compression mode"},
             {"'filter':'BLUR'", "\"BLUR\" is not a filter"},
             {"'byteStride':0", "\"ATTRIBUTES\" cannot have a stride of 0"},
             {"'byteStride':6", "\"ATTRIBUTES\" cannot have a stride of 6"},
             {"'byteStride':260", "\"ATTRIBUTES\" cannot have a stride of 260"},
             {"'mode':'INDICES'", "\"INDICES\" cannot have a stride of 12"},
             {"'mode':'TRIANGLES','byteStride':4,'count':10", "10 indices are not whole triangles"},
             {"'filter':'OCTAHEDRAL'", "\"OCTAHEDRAL\" cannot have a stride of 12"},
             {"'filter':'QUATERNION','byteStride':4", "\"QUATERNION\" cannot have a stride of 4"},
             {"'mode':'INDICES','filter':'EXPONENTIAL','byteStride':2", "\"EXPONENTIAL\" cannot have a stride of 2"},
             {"'byteOffset':1", "ends at byte 37"},
             {"'count':9007199254740992", "36 bytes claim to hold 108086391056891904"},
         }) {
        set_extension(std::string(json) + ',' + three_positions);  // Of two members with one name, the first counts.
        EXPECT_TRUE(refused("bufferViews[0].extensions.EXT_meshopt_compression: " + std::string(message))) << json;
    }
}

TEST_F(GltfMeshopt, many_streams_that_together_expand_past_the_limit_are_refused) {
    set_extension("'mode':'ATTRIBUTES','count':16777216,'byteStride':4", 129);
    EXPECT_TRUE(refused("bufferViews: compressed data expands past the limit of 8589934592 bytes"));
}

}  // namespace
}  // namespace cullis::scene
