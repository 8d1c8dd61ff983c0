// Draws a picture's lights into a small image, and then its sprites in that light. Colours are linear,
// and are multiplied by their opacity.

struct Quad {
    // The left, top, width and height are in shares of the target.
    @location(0) place: vec4<f32>,
    // These are the same, in pixels of the atlas.
    @location(1) sprite: vec4<u32>,
    @location(2) tint: vec4<f32>,
    @location(3) lighting: u32,
    // The bottom is this far to the right of the top, and the right side this far below the left.
    @location(4) slant: vec2<f32>,
}

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) on_target: vec2<f32>,
    @location(1) in_sprite: vec2<f32>,
    @location(2) @interpolate(flat, either) tint: vec4<f32>,
    @location(3) @interpolate(flat, either) lighting: u32,
}

@group(0) @binding(0) var atlas: texture_2d<f32>;
@group(0) @binding(1) var lights: texture_2d<f32>;
@group(0) @binding(2) var smooth_sampler: sampler;

// A white light makes dark ground up to this many times as bright.
const GAIN = 5.0;
// The paler the ground is the less a light adds, so that snow and lava do not glare.
const GLARE = 3.5;
const LUMA = vec3(0.21, 0.72, 0.07);

fn to_linear(colour: vec3<f32>) -> vec3<f32> {
    return select(pow((colour + 0.055) / 1.055, vec3(2.4)), colour / 12.92, colour <= vec3(0.04045));
}

@vertex
fn corner(@builtin(vertex_index) index: u32, quad: Quad) -> Corner {
    let within = vec2(f32(index & 1u), f32(index >> 1u));
    let on_target = quad.place.xy + quad.place.zw * within + quad.slant * within.yx;
    let opacity = quad.tint.a;

    var out: Corner;
    out.position = vec4(2.0 * on_target.x - 1.0, 1.0 - 2.0 * on_target.y, 0.0, 1.0);
    out.on_target = on_target;
    out.in_sprite = vec2<f32>(quad.sprite.xy) + vec2<f32>(quad.sprite.zw) * within;
    out.tint = vec4(to_linear(quad.tint.rgb / max(opacity, 0.001)) * opacity, opacity);
    out.lighting = quad.lighting;
    return out;
}

// A light's sprite runs from 0 to 2. One that is all 1 is the same everywhere.
@fragment
fn light(in: Corner) -> @location(0) vec4<f32> {
    let nearness = max(1.0 - length(in.in_sprite - 1.0), 0.0);
    return vec4(in.tint.rgb * nearness * nearness * (2.0 - nearness), 1.0);
}

@fragment
fn sprite(in: Corner) -> @location(0) vec4<f32> {
    let texel = textureLoad(atlas, vec2<i32>(in.in_sprite), 0);
    let own = vec4(texel.rgb * texel.a, texel.a) * in.tint;
    if in.lighting == 0u {
        return own;
    }

    let falling = textureSampleLevel(lights, smooth_sampler, in.on_target, 0.0).rgb * GAIN;
    if in.lighting == 1u {
        return vec4(own.rgb * min(0.45 + 0.4 * falling, vec3(1.1)), own.a);
    }
    let excess = max(dot(falling, LUMA) - 0.5, 0.0);
    return vec4(own.rgb * falling / (1.0 + GLARE * dot(own.rgb, LUMA) * excess), own.a);
}
