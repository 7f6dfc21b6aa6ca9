#include <cmath>
#include <numbers>

#include "cullis/scene/pose.hpp"
#include "gltf_fixture.hpp"
#include "near.hpp"

namespace cullis::scene {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

/// The members of a node that has a light.
std::string lit_by(const std::string& light) {
    return "'extensions':{'KHR_lights_punctual':{'light':" + light + "}}";
}

class GltfLight : public Gltf {
protected:
    void set_lights(const std::string& items) {
        set("extensions", "{'KHR_lights_punctual':{'lights':[" + items + "]}}");
    }

    Light light_of(const std::string& json) {
        set_lights(json);
        set("nodes", "[{" + lit_by("0") + "}]");
        return read().lights.at(0).light;
    }
};

TEST_F(GltfLight, each_kind_is_read_with_its_colour_times_its_intensity) {
    const Light sun = light_of("{'type':'directional','color':[1,0.5,0],'intensity':100000}");
    EXPECT_TRUE(sun.kind == Light::Kind::directional && sun.intensity == glm::vec3(100'000, 50'000, 0));
    const Light bulb = light_of("{'type':'point','range':7}");
    EXPECT_TRUE(bulb.kind == Light::Kind::point && bulb.intensity == glm::vec3(1) && bulb.range == 7);
    const Light spot = light_of("{'type':'spot','spot':{'innerConeAngle':0.25,'outerConeAngle':0.5}}");
    EXPECT_TRUE(spot.kind == Light::Kind::spot && std::isinf(spot.range));
    EXPECT_TRUE(spot.inner_cone_rad == 0.25 && spot.outer_cone_rad == 0.5);
}

TEST_F(GltfLight, lights_follow_the_scenes_nodes_and_the_rest_are_not_read) {
    add_floats("SCALAR", {0, 1});
    add_floats("VEC3", {0, 0, 0, 8, 0, 0});
    set_lights("{'type':'point'},{'type':'spot'},{'type':'damaged'}");
    set("nodes", "[{" + lit_by("0") + "},{" + lit_by("2") + "},{'children':[0],'translation':[0,5,0]," + lit_by("1") +
                     "},{" + lit_by("0") + "}]");
    set("scenes", "[{'nodes':[2,3]}]");
    set("animations", R"([{'samplers':[{'input':1,'output':2}],
                           'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}])");
    const Scene scene = read();
    ASSERT_EQ(scene.lights.size(), 3);
    EXPECT_EQ(scene.lights[0].light.kind, Light::Kind::spot);
    Pose pose(scene, &scene.animations.at(0));
    pose.seek(0.5);
    ASSERT_EQ(pose.moving_lights().size(), 1);
    EXPECT_EQ(pose.moving_lights()[0], 1);
    EXPECT_TRUE(near(pose.world_from_light(1)[3], {4, 5, 0}));
}

TEST_F(GltfLight, numbers_out_of_range_are_mended) {
    EXPECT_EQ(light_of("{'type':'point','color':[-1,1,1],'intensity':-2}").intensity, glm::vec3(0));
    EXPECT_EQ(light_of("{'type':'point','color':[-1,1e300,1],'intensity':1e300}").intensity, glm::vec3(0, 1e12, 1e12));
    for (const std::string range : {"0", "-1", "1e300"})
        EXPECT_TRUE(std::isinf(light_of("{'type':'point','range':" + range + "}").range)) << range;
    EXPECT_GT(light_of("{'type':'point','range':1e-300}").range, 0);
    EXPECT_TRUE(std::isinf(light_of("{'type':'directional','range':5}").range));
}

TEST_F(GltfLight, a_cone_that_is_missing_too_wide_or_inside_out_is_mended) {
    const auto cone_of = [&](const std::string& spot) {
        const Light light = light_of("{'type':'spot','spot':" + spot + "}");
        return std::pair(light.inner_cone_rad, light.outer_cone_rad);
    };
    EXPECT_EQ(cone_of("null"), std::pair(0.0F, pi / 4));
    EXPECT_EQ(cone_of("{'innerConeAngle':-1,'outerConeAngle':45}"), std::pair(0.0F, pi / 2));
    EXPECT_EQ(cone_of("{'innerConeAngle':1,'outerConeAngle':0.5}"), std::pair(0.5F, 0.5F));
}

TEST_F(GltfLight, a_damaged_light_is_refused_by_its_element) {
    set("nodes", "[{" + lit_by("1") + "}]");
    for (const auto [json, message] : Damages{
             {"3", ": must be an object"},
             {"{}", R"(: lacks "type")"},
             {"{'type':'area'}", R"(: "area" is not a light type)"},
             {"{'type':'point','color':[1,1]}", ".color: must be 3 numbers"},
             {"{'type':'point','range':'far'}", ".range: must be a number"},
             {"{'type':'spot','spot':{'outerConeAngle':[]}}", ".spot.outerConeAngle: must be a number"},
         }) {
        set_lights(std::string("{},") + json);
        EXPECT_TRUE(refused(std::string("extensions.KHR_lights_punctual.lights[1]") + message));
    }
}

TEST_F(GltfLight, a_node_must_name_a_light_that_the_file_has) {
    set("nodes", "[{},{" + lit_by("1") + "}]");
    EXPECT_TRUE(refused("nodes[1]: there is no light 1"));
    set_lights("{'type':'point'}");
    EXPECT_TRUE(refused("nodes[1]: there is no light 1"));
    set("nodes", "[{" + lit_by("4294967296") + "}]");
    EXPECT_TRUE(refused("nodes[0]: there is no light 4294967296"));
    set("nodes", "[{" + lit_by("-1") + "}]");
    EXPECT_TRUE(refused("nodes[0].extensions.KHR_lights_punctual.light: must be a whole number"));
}

TEST_F(GltfLight, the_light_past_the_limit_is_refused) {
    set_lights("{'type':'point'}");
    set("nodes", repeated("{" + lit_by("0") + "}", (1U << 20U) + 1));
    EXPECT_TRUE(refused("nodes[1048576]: takes the scene past the limit of 1048576 lights"));
}

TEST_F(GltfLight, another_required_extension_of_lights_is_refused_by_name) {
    set("extensionsRequired", "['KHR_lights_punctual','EXT_lights_image_based']");
    EXPECT_TRUE(refused(R"(extensionsRequired[1]: the extension "EXT_lights_image_based" is not supported)"));
}

}  // namespace
}  // namespace cullis::scene
