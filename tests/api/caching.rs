//! GET, HEAD, `ETag` and CORS.

use reqwest::Method;

use crate::support::{Raw, Reply, Service};

async fn unless(service: &Service, path: &str, tags: &str) -> Reply {
    Reply::to(service.request(Method::GET, path).header("if-none-match", tags)).await
}

#[tokio::test]
async fn a_known_tag_gets_304() {
    let service = Service::start().await;
    let path = "/cantor/count?time=2&pattern=X";
    let first = service.get(path).await;
    let tag = first.header("etag");
    assert!(tag.starts_with("W/\""));
    for tags in [tag, &tag[2..], &format!("\"other\", {tag}"), "*"] {
        let reply = unless(&service, path, tags).await;
        assert_eq!((reply.status, reply.header("etag")), (304, tag));
        assert_eq!(reply.header("cache-control"), "public, max-age=86400");
    }
    let head = Reply::to(service.request(Method::HEAD, path).header("if-none-match", tag)).await;
    assert_eq!((head.status, head.header("content-length")), (304, ""));
    for other in ["/cantor/count?time=3&pattern=X", "/cantor/find?time=2&pattern=X"] {
        assert_eq!(unless(&service, other, tag).await.status, 200);
    }
}

#[tokio::test]
async fn the_304_comes_after_validation_and_before_work() {
    let service = Service::with("--max-work-steps 1").await;
    let path = "/cantor/count?time=2&pattern=X";
    assert_eq!(service.get(path).await.problem()["code"], "limit_exceeded");
    assert_eq!(unless(&service, path, "*").await.status, 304);
    assert_eq!(unless(&service, "/cantor/count?time=2&pattern=Y", "*").await.status, 422);
    assert_eq!(unless(&service, "/cantor/region?time=20", "*").await.status, 422);
}

#[tokio::test]
async fn what_the_url_does_not_determine_is_never_stored() {
    let service = Service::start().await;
    let with_body =
        |method| service.request(method, "/cantor/count?time=2").header("if-none-match", "*").body("pattern=X");
    let plain = |path| service.request(Method::GET, path);
    for request in
        [with_body(Method::GET), with_body(Method::POST), plain("/healthz"), plain("/limits"), plain("/metrics")]
    {
        let reply = Reply::to(request).await;
        assert_eq!((reply.status, reply.header("cache-control"), reply.header("etag")), (200, "no-store", ""));
    }
}

#[tokio::test]
async fn head_has_the_headers_of_get() {
    let service = Service::start().await;
    for path in ["/cantor/count?time=2&pattern=X", "/carpet/region?s=6&format=text", "/carpet/region?s=6&format=png"] {
        let head = Reply::to(service.request(Method::HEAD, path)).await;
        let get = service.get(path).await;
        assert_eq!(head.status, 200);
        for name in ["content-type", "content-length", "etag", "cache-control"] {
            assert_eq!(head.header(name), get.header(name), "{name} of {path}");
        }
    }
    service.await_metric("streams", 0).await;
}

/// reqwest never reads the body of these answers, so only a bare socket can tell.
#[tokio::test]
async fn nothing_follows_the_headers_of_a_304_or_of_head() {
    let service = Service::start().await;
    for path in ["/cantor/count?time=2&pattern=X", "/carpet/region?s=6&format=png", "/assets/main.js"] {
        for (method, tag, status, has_body) in
            [("GET", "*", 304, false), ("HEAD", "\"old\"", 200, false), ("GET", "\"old\"", 200, true)]
        {
            let head = format!("{method} {path} HTTP/1.1\r\nhost: test\r\nconnection: close\r\nif-none-match: {tag}");
            let mut client = Raw::send(&service, &format!("{head}\r\n\r\n")).await;
            assert_eq!((client.status().await, client.skip_to_end().await > 0), (status, has_body), "{head}");
        }
    }
}

#[tokio::test]
async fn any_page_may_call_the_service() {
    let service = Service::start().await;
    let preflight = service.request(Method::OPTIONS, "/cantor/count").header("origin", "https://example.org");
    let reply = Reply::to(preflight.header("access-control-request-method", "POST")).await;
    assert_eq!(reply.status, 200);
    assert!(reply.header("access-control-allow-methods").contains("POST"));
    assert_eq!(reply.header("access-control-allow-headers"), "*,authorization");
    assert_eq!(service.get("/healthz").await.header("access-control-expose-headers"), "etag,retry-after,x-request-id");
}
