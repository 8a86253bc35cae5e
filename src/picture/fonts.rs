//! The fonts of a PNG. The built-in one sets all that it can, so a picture is the same on every machine.

use std::sync::{Arc, LazyLock};

use resvg::usvg::fontdb::Database;
use resvg::usvg::{FontResolver, Options};

static BUILT_IN: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_font_data(epaint_default_fonts::UBUNTU_LIGHT.into());
    Arc::new(fonts)
});

/// Slow to load, so that waits for a letter that the built-in font lacks.
static WITH_THE_SYSTEMS: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::clone(&BUILT_IN);
    fonts.load_system_fonts();
    Arc::new(fonts)
});

pub fn options() -> Options<'static> {
    let built_in = BUILT_IN.faces().next().map(|face| face.id);
    let usual_fallback = FontResolver::default_fallback_selector();
    let font_resolver = FontResolver {
        // By identity, since a system font of the same name would be a better match for the weight.
        select_font: Box::new(move |_, _| built_in),
        select_fallback: Box::new(move |letter, tried, fonts| {
            fonts.clone_from(&WITH_THE_SYSTEMS);
            usual_fallback(letter, tried, fonts)
        }),
    };
    Options { fontdb: BUILT_IN.clone(), font_resolver, ..Options::default() }
}

#[cfg(test)]
mod tests {
    use resvg::usvg::fontdb::{FaceInfo, Weight};
    use resvg::usvg::{Tree, WriteOptions};

    use super::*;

    const SVG: &str = r#"<svg xmlns="http://www.w3.org/2000/svg"><text y="20" font-family="Ubuntu">Gate 7</text></svg>"#;

    #[test]
    fn a_font_of_the_same_name_does_not_displace_the_built_in_one() {
        let mut other = Database::new();
        other.load_font_data(epaint_default_fonts::HACK_REGULAR.into());
        let families = BUILT_IN.faces().next().unwrap().families.clone();
        let mut with_namesake = options();
        let namesake =
            FaceInfo { families, weight: Weight::NORMAL, ..other.faces().next().unwrap().clone() };
        with_namesake.fontdb_mut().push_face_info(namesake);
        let [plain, beside] =
            [options(), with_namesake].map(|options| Tree::from_str(SVG, &options).unwrap());
        assert_eq!(plain.fontdb().len(), 1, "Latin text loads no other font");
        assert!(plain.to_string(&WriteOptions::default()).contains("<path"));
        assert_eq!(
            plain.to_string(&WriteOptions::default()),
            beside.to_string(&WriteOptions::default())
        );
    }
}
