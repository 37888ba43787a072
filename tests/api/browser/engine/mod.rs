//! All that differs between browsers. `BROWSER_UNDER_TEST` chooses one: `chromium`, the default, or `firefox`.

mod chromium;
mod firefox;

use std::env::{self, VarError};
use std::net::SocketAddr;
use std::path::Path;

use super::session::Session;

#[derive(Clone, Copy)]
pub enum Engine {
    Chromium,
    Firefox,
}

impl Engine {
    pub fn chosen() -> Self {
        match env::var("BROWSER_UNDER_TEST").as_deref() {
            Ok("chromium") | Err(VarError::NotPresent) => Self::Chromium,
            Ok("firefox") => Self::Firefox,
            other => panic!("BROWSER_UNDER_TEST must be chromium or firefox, not {other:?}"),
        }
    }

    /// Starts a headless browser that sends every request to `proxy`, keeps its profile and downloads in `folder`,
    /// and lets pages read the clipboard.
    pub async fn start(self, proxy: SocketAddr, folder: &Path) -> Session {
        match self {
            Self::Chromium => chromium::start(proxy, folder).await,
            Self::Firefox => firefox::start(proxy, folder).await,
        }
    }

    pub async fn resize(self, session: &Session, width: u32, height: u32, ratio: u32) {
        match self {
            Self::Chromium => chromium::resize(session, width, height, ratio).await,
            Self::Firefox => firefox::resize(session, width, height, ratio).await,
        }
    }

    pub async fn set_dark(self, session: &Session, dark: bool) {
        match self {
            Self::Chromium => chromium::set_dark(session, dark).await,
            Self::Firefox => firefox::set_dark(session, dark).await,
        }
    }

    /// What pages have put on the console since the last call, with their uncaught errors. Failed requests under
    /// `base` are left out, since only some browsers report them and the proxy knows of them all.
    pub async fn console(self, session: &Session, base: &str) -> Vec<String> {
        match self {
            Self::Chromium => chromium::console(session, base).await,
            Self::Firefox => firefox::console(session).await,
        }
    }
}
