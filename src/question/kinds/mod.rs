//! The questions, a file each. `blame` is shared by those that count, and `body` is a part of `region`.

mod blame;
mod body;
mod census;
mod complexity;
mod count;
mod curve;
mod density;
mod extent;
mod find;
mod region;
mod series;
mod visits;

pub(super) use self::census::Census;
pub(super) use self::complexity::Complexity;
pub(super) use self::count::Count;
pub(super) use self::curve::Curve;
pub(super) use self::density::Density;
pub(super) use self::extent::Extent;
pub(super) use self::find::Find;
pub(super) use self::region::Region;
pub(super) use self::series::Series;
pub(super) use self::visits::Visits;
