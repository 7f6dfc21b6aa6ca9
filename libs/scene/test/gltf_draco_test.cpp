#include <algorithm>
#include <tuple>

#include "gltf_fixture.hpp"
#include "near.hpp"
#include "stream_writer.hpp"

namespace cullis::scene {
namespace {

/// A message about the stream.
std::string about_stream(const std::string& rest) {
    return "meshes[0].primitives[0].extensions.KHR_draco_mesh_compression" + rest;
}

/// The only primitive is compressed. Accessor 1 declares three VEC3s.
class GltfDraco : public Gltf {
protected:
    GltfDraco() {
        set("extensionsRequired", "['KHR_draco_mesh_compression']");
        add_accessor("'componentType':5126,'type':'VEC3','count':3");
        set_attributes("'POSITION':1", "'POSITION':0");
    }

    /// Puts the stream in the last buffer view.
    void set_stream(const std::string& bytes) {
        add_view(bytes);
        ++view_;
        set_attributes(declared_, ids_, more_);
    }

    void set_attributes(const std::string& declared, const std::string& ids, const std::string& more = "") {
        std::tie(declared_, ids_, more_) = std::tuple(declared, ids, more);
        set_primitive("'attributes':{" + declared + "},'extensions':{'KHR_draco_mesh_compression':{'bufferView':" +
                      std::to_string(view_) + ",'attributes':{" + ids + "}}}" + more);
    }

private:
    size_t view_ = 0;
    std::string declared_;
    std::string ids_;
    std::string more_;
};

/// Draco may start a triangle at any corner.
Faces least_first(Faces faces) {
    for (std::array<float, 3>& face : faces) std::ranges::rotate(face, std::ranges::min_element(face));
    std::ranges::sort(faces);
    return faces;
}

/// A stream's header, up to its counts.
std::string header(bool keep_order) {
    return DracoStream{.keep_order = keep_order}.bytes().substr(0, keep_order ? 11 : 12);
}

TEST_F(GltfDraco, both_methods_give_the_streams_triangles_whatever_the_accessors_count) {
    for (const bool keep_order : {false, true}) {
        set_stream(DracoStream{.attributes = {{.values = {0, 0, 0, 1, 0, 0, 2, 1, 0, 3, 5, 0}}},
                               .indices = {0, 1, 2, 2, 1, 3},
                               .keep_order = keep_order}
                       .bytes());
        EXPECT_EQ(least_first(faces_of(read().meshes.at(0))), (Faces{{0, 1, 2}, {1, 3, 2}}));
        EXPECT_EQ(warning(), "");
    }
}

TEST_F(GltfDraco, attributes_are_found_by_id_and_follow_their_vertices) {
    DracoStream stream{.position_bits = 14};
    stream.attributes.push_back(
        {.components = 4, .values = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 51}, .as_bytes = true});
    stream.attributes.push_back({.values = {1, 0, 0, 0, 1, 0, 0, 0, 1}});
    set_stream(stream.bytes());
    add_accessor("'componentType':5121,'normalized':true,'type':'VEC4','count':3");
    set_attributes("'POSITION':1,'NORMAL':1,'COLOR_0':2", "'NORMAL':2,'COLOR_0':1,'POSITION':0");
    const Mesh mesh = read().meshes.at(0);
    EXPECT_TRUE(near(mesh.vertices.at(vertex_at(mesh, 2)).normal, glm::dvec3(0, 0, 1)));
    EXPECT_TRUE(near(mesh.texturing.at(vertex_at(mesh, 2)).colour, glm::dvec4(0, 0, 1, 0.2)));
}

TEST_F(GltfDraco, morph_targets_and_attributes_may_lie_outside_the_stream) {
    set_stream(DracoStream{.keep_order = true}.bytes());
    set_attributes("'POSITION':1,'NORMAL':0", "'POSITION':0", ",'targets':[{'POSITION':0}]");
    const Mesh mesh = read().meshes.at(0);
    EXPECT_TRUE(near(mesh.vertices.at(vertex_at(mesh, 1)).normal, glm::dvec3(1, 0, 0)));
    EXPECT_TRUE(near(displacements_at(mesh, 2).at(0).position, glm::dvec3(2, 1, 0)));

    set_stream(draco_grid(1).bytes());
    EXPECT_TRUE(refused("meshes[0].primitives[0].attributes.NORMAL: there must be as many normals as positions"));
}

TEST_F(GltfDraco, a_modest_mesh_is_read_however_well_it_compresses) {
    DracoStream grid = draco_grid(255);
    grid.position_bits = 8;
    grid.speed = 0;
    const std::string stream = grid.bytes();
    ASSERT_LT(4096 * stream.size(), sizeof(uint32_t) * 3 * 130'050);
    set_stream(stream);
    EXPECT_EQ(read().meshes.at(0).triangles.size(), 130'050);
}

TEST_F(GltfDraco, an_attribute_that_the_stream_does_not_have_is_named) {
    set_stream(DracoStream().bytes());
    add_accessor("'componentType':5126,'type':'VEC4','count':3");
    set_attributes("'POSITION':1", "'POSITION':4294967296");
    EXPECT_TRUE(refused(about_stream(".attributes.POSITION: the stream has no attribute 4294967296")));
    set_attributes("'POSITION':1,'COLOR_0':2", "'POSITION':0,'COLOR_0':0");
    EXPECT_TRUE(refused(about_stream(".attributes.COLOR_0: has 3 components, but its accessor has 4")));
    set_attributes("'POSITION':1", "");
    EXPECT_TRUE(refused("meshes[0].primitives[0].attributes.POSITION: is not among"));
}

TEST_F(GltfDraco, a_stream_cut_at_any_byte_is_refused) {
    for (const bool keep_order : {false, true}) {
        const std::string stream = DracoStream{.keep_order = keep_order}.bytes();
        for (size_t size = 0; size < stream.size(); ++size) {
            set_stream(stream.substr(0, size));
            EXPECT_TRUE(refused(about_stream(": the compressed data is damaged"))) << size;
        }
    }
}

TEST_F(GltfDraco, another_version_or_an_index_out_of_range_is_refused) {
    std::string stream = DracoStream{.keep_order = true}.bytes();
    stream[header(true).size() + 3] = 7;  // After two counts and a method.
    set_stream(stream);
    EXPECT_TRUE(refused(about_stream(": index 7 is out of range")));
    set_stream(stream.replace(5, 1, "\1"));
    EXPECT_TRUE(refused(about_stream(": the stream's version is 1.2")));
}

TEST_F(GltfDraco, absurd_counts_are_refused_before_the_memory_is_taken) {
    const std::string billion = "\x80\x94\xEB\xDC\x03";
    set_stream(header(false) + billion + billion + '\0');
    EXPECT_TRUE(refused(about_stream(": 23 bytes claim to hold 16000000000")));
    set_stream(header(true) + '\1' + billion);
    EXPECT_TRUE(refused(about_stream(": 17 bytes claim to hold 4000000012")));

    // 2^21 vertices pass, until it is known that each has 100 floats.
    const std::string wide =
        DracoStream{.attributes = {DracoStream().attributes[0], {.components = 100, .values = std::vector<float>(300)}},
                    .keep_order = true}
            .bytes();
    const std::string connectivity = "\1\x80\x80\x80\1\1" + bytes_of({0U, 1U, 2U});
    set_stream(header(true) + connectivity + wide.substr(header(true).size() + 6));
    EXPECT_TRUE(refused(about_stream(": " + std::to_string(wide.size() + 12) + " bytes claim to hold 864026624")));
}

TEST_F(GltfDraco, more_orientations_than_there_are_predicted_uvs_are_refused) {
    DracoStream grid = draco_grid(3);
    grid.speed = 0;
    DracoStream::Attribute uvs{.components = 2};
    for (size_t i = 0; i < grid.attributes[0].values.size(); ++i) {
        if (i % 3 != 2) uvs.values.push_back(grid.attributes[0].values[i]);
    }
    grid.attributes.push_back(uvs);
    for (const bool is_entropy_coded : {false, true}) {
        grid.is_entropy_coded = is_entropy_coded;
        std::string stream = grid.bytes();
        set_stream(stream);
        EXPECT_EQ(read().meshes.at(0).triangles.size(), 18);

        // Of the 16 UVs, the first two have no edge to be predicted from.
        const size_t count = stream.find(bytes_of({14U}));
        ASSERT_NE(count, std::string::npos);
        for (const uint32_t orientations : {17U, 0x7FFFFFFFU}) {
            set_stream(stream.replace(count, sizeof orientations, bytes_of({orientations})));
            EXPECT_TRUE(refused(about_stream(": the compressed data is damaged (Failed to decode predicted UVs)")));
        }
    }
}

}  // namespace
}  // namespace cullis::scene
