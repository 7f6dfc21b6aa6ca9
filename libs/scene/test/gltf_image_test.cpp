#include <sys/resource.h>

#include "gltf_fixture.hpp"
#include "image_writer.hpp"

namespace cullis::scene {
namespace {

using enum Png::Kind;

/// The triangle has the first image as its base colour.
class GltfImage : public Gltf {
protected:
    GltfImage() {
        set_primitive("'attributes':{'POSITION':0},'material':0");
        set("materials", "[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}]");
        set("textures", "[{'source':0}]");
        set("images", "[{'uri':'image'}]");
    }

    Image image_of(const std::string& file) const {
        write("image", file);
        return read().images.at(0);
    }
    Texels texels_of(const Png& png) const { return image_of(png.file()).texels; }

    testing::AssertionResult image_refused(const std::string& file, const std::string& cause) const {
        write("image", file);
        return refused("images[0].uri: \"image\": " + cause);
    }
};

TEST_F(GltfImage, a_png_comes_top_row_first_with_its_colours_apart_from_alpha) {
    const Image image = image_of(Png{.height = 2, .kind = rgba, .rows = {{200, 100, 50, 0}, {1, 2, 3, 128}}}.file());
    EXPECT_TRUE(image.width == 1 && image.height == 2 && image.is_srgb);
    EXPECT_EQ(image.texels, (Texels{{200, 100, 50, 0}, {1, 2, 3, 128}}));
}

TEST_F(GltfImage, grey_and_palette_pngs_become_rgba) {
    EXPECT_EQ(texels_of({.width = 2, .bits = 2, .kind = grey, .rows = {{0b01'11'0000}}}),
              (Texels{{85, 85, 85, 255}, {255, 255, 255, 255}}));
    EXPECT_EQ(texels_of({.kind = grey_alpha, .rows = {{40, 7}}}), (Texels{{40, 40, 40, 7}}));
    const std::string colours = png_chunk("PLTE", {1, 2, 3, 40, 50, 60}) + png_chunk("tRNS", {9});
    EXPECT_EQ(texels_of({.width = 2, .bits = 1, .kind = palette, .chunks = colours, .rows = {{0b1'0'000000}}}),
              (Texels{{40, 50, 60, 255}, {1, 2, 3, 9}}));
}

TEST_F(GltfImage, sixteen_bits_are_scaled_linearly_to_eight) {
    EXPECT_EQ(texels_of({.bits = 16, .kind = rgba, .rows = {{128, 128, 10, 255, 255, 255, 64, 64}}}),
              (Texels{{128, 11, 255, 64}}));
    EXPECT_EQ(texels_of({.bits = 16, .kind = grey, .rows = {{30, 30}}}), (Texels{{30, 30, 30, 255}}));
}

TEST_F(GltfImage, an_interlaced_png_is_put_in_order) {
    const Texels wanted{{1, 1, 1, 255}, {2, 2, 2, 255}, {3, 3, 3, 255}, {4, 4, 4, 255}};
    Png png{.width = 2, .height = 2, .kind = grey, .interlaced = true, .rows = {{1}, {2}, {3, 4}}};
    EXPECT_EQ(texels_of(png), wanted);
    png.bits = 16;
    png.rows = {{1, 1}, {2, 2}, {3, 3, 4, 4}};
    EXPECT_EQ(texels_of(png), wanted);
}

TEST_F(GltfImage, a_pngs_gamma_changes_nothing) {
    const std::string linear = png_chunk("gAMA", {0x00, 0x01, 0x86, 0xA0});
    EXPECT_EQ(texels_of({.chunks = linear}), (Texels{{10, 20, 30, 255}}));
    EXPECT_EQ(texels_of({.bits = 16, .chunks = linear, .rows = {{10, 10, 20, 20, 30, 30}}}),
              (Texels{{10, 20, 30, 255}}));
}

TEST_F(GltfImage, baseline_progressive_and_grey_jpegs_are_decoded) {
    Texels texels(64, {200, 100, 50, 255});
    texels.resize(128, {20, 60, 220, 255});
    for (const bool progressive : {false, true}) {
        const Image image = image_of(jpeg_file(texels, 8, false, progressive));
        ASSERT_TRUE(image.width == 8 && image.height == 16);
        for (size_t i = 0; i < 4 * texels.size(); ++i) EXPECT_NEAR(image.texels[i / 4][i % 4], texels[i / 4][i % 4], 2);
    }
    const Texels greys(4, {90, 90, 90, 255});
    EXPECT_EQ(image_of(jpeg_file(greys, 2, true)).texels, greys);
}

TEST_F(GltfImage, lossless_and_lossy_webps_are_decoded_with_their_alpha) {
    const Texels texels{{200, 100, 50, 255}, {1, 2, 3, 128}, {4, 5, 6, 7}, {8, 9, 10, 11}};
    EXPECT_EQ(image_of(webp_file(texels, 2)).texels, texels);
    const Image lossy = image_of(webp_file(Texels(32, {200, 100, 50, 77}), 8, false));
    ASSERT_TRUE(lossy.width == 8 && lossy.height == 4);
    for (size_t i = 0; i < 4; ++i) EXPECT_NEAR(lossy.texels.back()[i], (Texel{200, 100, 50, 77})[i], 3);
}

TEST_F(GltfImage, a_webp_that_is_cut_short_absurdly_large_or_animated_is_refused) {
    const std::string webp = webp_file(Texels(64, {1, 2, 3, 255}), 8, false);
    for (size_t size = 12; size < webp.size() - 1; ++size)
        EXPECT_TRUE(image_refused(webp.substr(0, size), "the WebP cannot")) << size;
    // An extended header has flags, and then each side less 1 in three bytes.
    const auto extended = [](uint32_t flags) {
        return "RIFF" + bytes_of({22U}) + "WEBPVP8X" + bytes_of({10U, flags}) + bytes_of<uint8_t>({0, 0, 1, 0, 16, 0});
    };
    EXPECT_TRUE(image_refused(extended(0), "65537 by 4097 texels are past"));
    EXPECT_TRUE(image_refused(extended(2), "the WebP cannot be decoded (it is an animation)"));
}

TEST_F(GltfImage, stray_bytes_between_a_jpegs_parts_are_harmless) {
    const Texels greys(4, {90, 90, 90, 255});
    const std::string jpeg = jpeg_file(greys, 2, true);
    for (const char* marker : {"\xFF\xDB", "\xFF\xD9"})
        EXPECT_EQ(image_of(std::string(jpeg).insert(jpeg.find(marker), 16, '\0')).texels, greys);
}

TEST_F(GltfImage, stray_bytes_do_not_hide_that_a_jpeg_is_cut_short) {
    std::string jpeg = jpeg_file(Texels(4096, {1, 2, 3, 255}), 64);
    jpeg.insert(jpeg.find("\xFF\xDB"), 16, '\0');
    EXPECT_TRUE(image_refused(jpeg.substr(0, jpeg.size() - 20), "the JPEG cannot be decoded (Premature end"));
}

TEST_F(GltfImage, a_jpeg_may_have_500_scans) {
    // The first scan of a progressive file, with its lowest bit no longer left for later, may be given again and again.
    const std::string jpeg = jpeg_file(Texels(1), 1, true, true);
    const size_t start = jpeg.find("\xFF\xDA");
    std::string scan = jpeg.substr(start, jpeg.find("\xFF\xC4", start) - start);
    scan[9] = 0;
    std::string scans = jpeg.substr(0, start);
    for (int count = 0; count < 500; ++count) scans += scan;
    EXPECT_EQ(image_of(scans + "\xFF\xD9").width, 1);
    EXPECT_TRUE(image_refused(scans + scan + "\xFF\xD9", "the JPEG cannot be decoded (it has more than 500 scans)"));
}

TEST_F(GltfImage, an_image_may_be_in_a_data_uri_or_a_view_and_its_content_tells_its_format) {
    add_view(Png().file());
    for (const std::string& place : {std::string("'bufferView':1"), "'uri':'" + data_uri(Png().file()) + "'"}) {
        set("images", "[{'name':'paint','mimeType':'image/jpeg'," + place + "}]");
        const Image image = read().images.at(0);
        EXPECT_EQ(image.name, "paint");
        EXPECT_EQ(image.texels, (Texels{{10, 20, 30, 255}}));
    }
}

TEST_F(GltfImage, a_missing_image_is_named) {
    EXPECT_TRUE(refused("images[0].uri: \"image\": No such file"));
    set("images", "[{}]");
    EXPECT_TRUE(refused("images[0]: has neither a URI nor a buffer view"));
    set("images", "[{'bufferView':1}]");
    EXPECT_TRUE(refused("images[0].bufferView: there is no bufferViews[1]"));
    set("images", "[{'bufferView':0}]");
    EXPECT_TRUE(refused("images[0]: is neither a PNG nor a JPEG"));
}

TEST_F(GltfImage, an_image_that_is_cut_short_is_refused) {
    const std::string png = Png().file();
    constexpr size_t end_chunk_size = 12;
    for (size_t size = 0; size < png.size() - end_chunk_size; ++size)
        EXPECT_TRUE(image_refused(png.substr(0, size), size < 8 ? "is neither" : "the PNG cannot")) << size;
    const std::string jpeg = jpeg_file(Texels(64, {1, 2, 3, 255}), 8);
    for (size_t size = 3; size < jpeg.size(); size += 7)
        EXPECT_TRUE(image_refused(jpeg.substr(0, size), "the JPEG cannot")) << size;
    EXPECT_TRUE(image_refused("\xFF\xD8\xFF\xD9", "the JPEG cannot"));
}

TEST_F(GltfImage, a_side_past_the_limit_is_refused_from_the_header) {
    EXPECT_TRUE(image_refused(Png{.width = 900'000, .height = 900'000}.file(), "900000 by 900000 texels are past"));
    EXPECT_TRUE(image_refused(jpeg_file(Texels(max_image_side + 1), 1), "1 by 16385 texels are past"));
    EXPECT_EQ(image_of(jpeg_file(Texels(max_image_side), 1)).height, max_image_side);
}

TEST_F(GltfImage, a_size_that_the_file_is_too_short_for_is_refused_before_the_memory_is_taken) {
    EXPECT_TRUE(image_refused(Png{.width = 16'000, .height = 16'000}.file(), "16000 by 16000 texels cannot be in"));
    std::string jpeg = jpeg_file(Texels(1), 1);
    jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, bytes_of<uint8_t>({32, 0, 32, 0}));  // The frame's height and width.
    EXPECT_TRUE(image_refused(jpeg, "8192 by 8192 texels cannot be in"));

    const std::vector blank(4096, std::vector<uint8_t>(4096 / 8));
    EXPECT_EQ(image_of(Png{.width = 4096, .height = 4096, .bits = 1, .kind = grey, .rows = blank}.file()).width, 4096);
    EXPECT_EQ(image_of(jpeg_file(Texels(size_t{2048} * 2048), 2048, true, true)).width, 2048);
}

TEST_F(GltfImage, a_damaged_webp_that_claims_the_largest_size_takes_little_memory) {
    const auto peak_kib = [] {
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        return usage.ru_maxrss;
    };
    std::string webp = webp_file(Texels(64, {1, 2, 3, 255}), 8, false);
    webp.replace(webp.find("\x9D\x01\x2A") + 3, 4, bytes_of<uint16_t>({16'383, 16'383}));  // The frame's sides.
    const auto before_kib = peak_kib();
    EXPECT_TRUE(image_refused(webp, "the WebP cannot be decoded (it is damaged or cut short)"));
    EXPECT_LT(peak_kib() - before_kib, 100'000);
}

TEST_F(GltfImage, too_many_texels_in_all_are_refused_from_the_headers) {
    write("image", Png{.width = max_image_side, .height = max_image_side}.file());
    std::string primitives;
    std::string materials;
    std::string textures;
    std::string images;
    const auto append = [](std::string& list, const std::string& item) { list += (list.empty() ? "" : ",") + item; };
    for (const std::string i : {"0", "1", "2", "3", "4"}) {
        append(primitives, "{'attributes':{'POSITION':0},'material':" + i + '}');
        const std::string reference = "{'index':" + i + '}';
        append(materials, ("{'normalTexture':" + reference).append(",'emissiveTexture':").append(reference) + '}');
        append(textures, "{'source':" + i + '}');
        append(images, "{'uri':'image'}");
    }
    set("meshes", "[{'primitives':[" + primitives + "]}]");
    set("materials", '[' + materials + ']');
    set("textures", '[' + textures + ']');
    set("images", '[' + images + ']');
    EXPECT_TRUE(refused("images: 2684354560 texels are past the limit"));
}

}  // namespace
}  // namespace cullis::scene
