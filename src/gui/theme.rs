//! The look of the panels, in both themes.

use egui::{Color32, Context, CornerRadius, FontId, Stroke, Style, TextStyle, vec2};

use crate::picture::Palette;

pub fn install(ctx: &Context) {
    // Ctrl+plus and Ctrl+minus zoom the board instead.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.all_styles_mut(restyle);
}

fn restyle(style: &mut Style) {
    for (role, size) in [
        (TextStyle::Small, 12.0),
        (TextStyle::Body, 14.0),
        (TextStyle::Button, 14.0),
        (TextStyle::Heading, 19.0),
    ] {
        style.text_styles.insert(role, FontId::proportional(size));
    }
    style.spacing.item_spacing = vec2(6.0, 6.0);
    style.spacing.button_padding = vec2(8.0, 3.0);
    style.spacing.interact_size.y = 24.0;
    style.spacing.tooltip_width = 320.0;
    style.interaction.selectable_labels = false;

    let visuals = &mut style.visuals;
    let palette = Palette::of(visuals.dark_mode);
    let paper = if visuals.dark_mode {
        Color32::from_rgb(0x1e, 0x22, 0x2b)
    } else {
        Color32::from_rgb(0xee, 0xf1, 0xf6)
    };
    let ink = palette.ink;
    let shade = |amount| paper.lerp_to_gamma(ink, amount);
    visuals.panel_fill = paper;
    visuals.window_fill = paper;
    visuals.extreme_bg_color = palette.backdrop;
    visuals.faint_bg_color = shade(0.04);
    visuals.window_stroke = Stroke::new(1.0, shade(0.2));
    visuals.weak_text_color = Some(shade(0.68));
    visuals.warn_fg_color = palette.caution;
    visuals.error_fg_color = palette.bad;
    if !visuals.dark_mode {
        // The default is too pale to read on our paper.
        visuals.hyperlink_color = Color32::from_rgb(0x0b, 0x5c, 0xc4);
    }
    visuals.selection.bg_fill =
        paper.lerp_to_gamma(palette.block, if visuals.dark_mode { 0.5 } else { 0.3 });
    visuals.selection.stroke = Stroke::new(1.0, ink);
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, shade(0.13));
    for (widget, fill) in [
        (&mut widgets.noninteractive, 0.0),
        (&mut widgets.inactive, 0.1),
        (&mut widgets.open, 0.14),
        (&mut widgets.hovered, 0.17),
        (&mut widgets.active, 0.24),
    ] {
        widget.bg_fill = shade(fill);
        widget.weak_bg_fill = shade(fill);
        widget.corner_radius = CornerRadius::same(5);
        widget.fg_stroke.color = shade(0.95);
    }
    // The box of a checkbox, and the rail of a slider.
    widgets.inactive.bg_fill = shade(0.18);
}
