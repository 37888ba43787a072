//! The part of `/solid/region` that shows a solid from outside: as an isometric view, or as its surface.

use crate::core::{AXES, Budget, Stage};
use crate::encode::solid::{Isometric, MOST_TRIANGLES, Stl};
use crate::encode::{Format, Paint};
use crate::question::advice::Shrink;
use crate::question::fields::paint::{self, SCALE};
use crate::question::fields::subject::View;
use crate::question::fields::window;
use crate::question::{Answer, Request, Stop, TooLarge};
use crate::request::Refusal;

/// Empty cells have no colour in `paint`. The window must be within the limits on a region.
pub fn answer(request: &Request<'_>, view: &View, paint: &Paint, budget: &mut Budget) -> Result<Answer, Stop> {
    let View { fractal, window, .. } = view;
    let names = fractal.alphabet().len();
    if request.format == Format::Png {
        let picture = layout(request, view, paint);
        let [width, height] = picture.size();
        if let Some(limit) = paint::broken_limit(request.limits, Some([1, height, width]), 1) {
            let cause = format!("the picture would have {width}×{height} pixels, but the limit is {limit}");
            return Err(blame(request, view, picture.scale, cause).into());
        }
        return Answer::encoded(Format::Png, picture.png(fractal, window, &paint.palette[..names], budget)?, budget);
    }
    let surface = Stl::new(fractal, window, &paint.filled(names), budget)?;
    match surface.triangles() {
        0 => {
            let field = window::given(request.fields).map_or(request.depth_name, |bound| bound.name);
            Err(Refusal::invalid(field, "every cell of the region is empty, so it has no surface".into()).into())
        }
        1..=MOST_TRIANGLES => Answer::encoded(Format::Stl, Box::new(surface), budget),
        _ => Err(blame(
            request,
            view,
            1,
            format!("the surface has more than the fixed limit of {MOST_TRIANGLES} triangles"),
        )
        .into()),
    }
}

pub fn too_large(request: &Request<'_>, view: &View, paint: &Paint, stage: Stage) -> TooLarge {
    match stage {
        Stage::Printing => {
            blame(request, view, layout(request, view, paint).scale, "the picture has too many pixels".into())
        }
        _ => blame(request, view, 1, "the region has too many cells or lines".into()),
    }
}

fn layout(request: &Request<'_>, view: &View, paint: &Paint) -> Isometric {
    Isometric::new(view.window.shape().unwrap_or_default(), request.fields.get(&SCALE).map(|_| paint.scale))
}

/// Blames a `scale` that can be less, or else the depth or the window.
fn blame(request: &Request<'_>, view: &View, scale: usize, cause: String) -> TooLarge {
    if scale > 1 {
        return TooLarge::new(SCALE.name, cause).shrinking(Shrink::field(SCALE.name, scale));
    }
    if let Some(less_depth) = view.shrink_depth(request) {
        return TooLarge::new(request.depth_name, cause)
            .shrinking(less_depth.limited_to(view.fractal.steps().saturating_sub(1)));
    }
    let last = &window::FIELDS[request.axes.longest(&view.window.size())][1];
    TooLarge::new(last.name, cause).shrinking(view.shrink_window([1; AXES]))
}
