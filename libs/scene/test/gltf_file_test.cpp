#include "gltf_fixture.hpp"

namespace cullis::scene {
namespace {

bool is_the_triangle(const Scene& scene) {
    return scene.instances.size() == 1 && faces_of(scene.meshes.at(0)) == Faces{{0, 1, 2}} && scene.warnings.empty();
}

std::string buffer_at(const std::string& uri) {
    return "[{'byteLength':36,'uri':'" + uri + "'}]";
}

TEST_F(Gltf, the_content_tells_the_kind_of_file_whatever_its_name) {
    EXPECT_TRUE(is_the_triangle(read_gltf(write("binary.gltf", glb()))));
    write("a.bin", binary());
    set("buffers", buffer_at("a.bin"));
    EXPECT_TRUE(is_the_triangle(read_gltf(write("TEXT.GLB", json()))));
}

TEST_F(Gltf, a_byte_order_mark_padding_and_trailing_bytes_are_harmless) {
    EXPECT_TRUE(is_the_triangle(read_gltf(write("a.glb", glb() + "trailing bytes"))));
    write("a.bin", binary() + "more");
    set("buffers", buffer_at("a.bin"));
    EXPECT_TRUE(is_the_triangle(read_gltf(write("a.gltf", "\xEF\xBB\xBF\r\n" + json() + std::string("\n\0\0", 3)))));
}

TEST_F(Gltf, integers_written_as_reals_nulls_and_odd_extras_are_harmless) {
    set("nodes", "[{'mesh':0.0,'camera':null,'extras':{'id':123456789012345678901234567890,'text':']}'}}]");
    set("accessors", "[{'bufferView':0,'componentType':5126.0,'type':'VEC3','count':3e0}]");
    set("cameras", "null");
    EXPECT_TRUE(is_the_triangle(read()));
}

TEST_F(Gltf, buffer_paths_may_be_escaped_or_not) {
    write(u8"b\u00FCro plan/100%.bin", binary());
    for (const char* uri :
         {"b%C3%bcro%20plan/100%25.bin", "b\u00FCro plan/100%.bin", R"(.\\b\u00FCro plan\\100%.bin)"}) {
        set("buffers", buffer_at(uri));
        EXPECT_TRUE(is_the_triangle(read())) << uri;
    }
}

TEST_F(Gltf, a_buffer_may_be_a_data_uri) {
    // The triangle and one byte more, so that the text ends in padding.
    set("buffers",
        buffer_at("data:application/gltf-buffer;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAQAAAgD8AAAAA/w=="));
    EXPECT_TRUE(is_the_triangle(read()));
}

TEST_F(Gltf, base64_of_any_length_gives_all_its_bytes_and_no_more_padded_or_not) {
    const std::string first_36 = "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAQAAAgD8AAAAA";
    set("accessors", "[{'bufferView':0,'byteOffset':2,'componentType':5121,'type':'VEC3','count':12}]");
    set("bufferViews", "[{'buffer':0,'byteLength':38}]");
    for (const char* end : {"BQk", "BQk=", "B Qk\\n", "BQkA"}) {
        set("buffers", "[{'byteLength':38,'uri':'" + first_36 + end + "'}]");
        EXPECT_TRUE(read().meshes.at(0).vertices.back().position == glm::vec3(0, 5, 9)) << end;
    }
    set("buffers", "[{'byteLength':38,'uri':'" + first_36 + "BQ=='}]");
    EXPECT_TRUE(refused("buffers[0]: claims 38 bytes, but there are 37"));
}

TEST_F(Gltf, a_uri_that_is_no_local_file_or_base64_is_refused) {
    write("a.bin", binary());
    for (const char* uri : {"https://example.invalid/a.bin", "//example.invalid/a.bin", "file:a.bin", "a.bin%00",
                            "data:text/plain,abc", "data:;base64,AA*A", "."}) {
        set("buffers", buffer_at(uri));
        EXPECT_TRUE(refused("buffers[0].uri: ")) << uri;
    }
}

TEST_F(Gltf, a_missing_or_short_buffer_is_refused) {
    set("buffers", buffer_at("a.bin"));
    EXPECT_TRUE(refused("buffers[0].uri: \"a.bin\": No such file"));
    write("a.bin", binary().substr(1));
    EXPECT_TRUE(refused("buffers[0]: claims 36 bytes, but there are 35"));
    set("buffers", "[{'byteLength':36}]");
    EXPECT_TRUE(refused(write("a.gltf", json()), "buffers[0]: has neither"));
}

TEST_F(Gltf, what_is_not_a_gltf_file_is_refused) {
    EXPECT_TRUE(refused(folder() / "missing.glb", "No such file"));
    EXPECT_TRUE(refused(folder(), "Is a directory"));
    EXPECT_TRUE(refused(write("a.glb", ""), "the file is empty"));
    EXPECT_TRUE(refused(write("a.glb", "solid cube\n"), "not a glTF file"));
    EXPECT_TRUE(refused(write("a.glb", "{}"), "not a glTF file"));
}

TEST_F(Gltf, other_versions_are_refused) {
    EXPECT_TRUE(refused(write("a.glb", glb().replace(4, 1, "\1")), "GLB header: the version is 1"));
    set("asset", "{'version':'1.0'}");
    EXPECT_TRUE(refused("asset: the version is \"1.0\""));
}

TEST_F(Gltf, a_later_minor_version_is_read_unless_the_file_needs_it) {
    set("asset", "{'version':'2.1','minVersion':'2.0'}");
    EXPECT_EQ(read().instances.size(), 1);
    set("asset", "{'version':'2.1','minVersion':'2.1'}");
    EXPECT_TRUE(refused("asset: the file needs a reader of version \"2.1\""));
}

TEST_F(Gltf, a_file_cut_at_any_byte_is_refused) {
    const std::string binary_file = glb();
    write("a.bin", binary());
    set("buffers", buffer_at("a.bin"));
    for (const std::string& file : {binary_file, json()}) {
        for (size_t size = 0; size < file.size(); ++size)
            ASSERT_TRUE(refused(write("cut", file.substr(0, size)), "")) << size;
    }
}

TEST_F(Gltf, a_chunk_longer_than_the_file_is_refused) {
    EXPECT_TRUE(refused(write("a.glb", glb().replace(12, 4, bytes_of({UINT32_MAX}))), "GLB chunk 0: "));
}

TEST_F(Gltf, a_required_extension_that_changes_geometry_is_refused_by_name) {
    set("extensionsRequired", "['KHR_mesh_quantization','EXT_mesh_primitive_voxels']");
    EXPECT_TRUE(refused("extensionsRequired[1]: the extension \"EXT_mesh_primitive_voxels\""));
    set("extensionsRequired", R"(['two\nlines'])");
    EXPECT_TRUE(refused("extensionsRequired[0]: "));
}

TEST_F(Gltf, optional_and_cosmetic_extensions_never_stop_a_file) {
    set("extensionsUsed", "['EXT_mesh_primitive_voxels']");
    set("extensionsRequired", "['KHR_materials_sheen','KHR_texture_basisu','EXT_texture_webp','KHR_lights_punctual']");
    EXPECT_TRUE(is_the_triangle(read()));
}

TEST_F(Gltf, progress_rises_to_the_number_of_triangles) {
    set("meshes", "[{'primitives':[{'attributes':{'POSITION':0}},{'attributes':{'POSITION':0}}]}]");
    std::vector<std::pair<size_t, size_t>> reports;
    read_gltf(write("a.glb", glb()),
              {.progress = [&](size_t done, size_t total) { reports.emplace_back(done, total); }});
    EXPECT_EQ(reports, (std::vector<std::pair<size_t, size_t>>{{1, 2}, {2, 2}}));
}

}  // namespace
}  // namespace cullis::scene
