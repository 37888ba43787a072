//! `/docs`, and both pages behind the proxy's prefix.

use serde_json::json;

use super::driver::Browser;
use crate::support::{Service, eventually};

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn every_operation_can_be_tried_as_it_stands() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.open("docs").await;
    browser.until("$('.opblock')").await;
    let ids = browser.run("return [...document.querySelectorAll('.opblock')].map((block) => block.id)").await;
    let operations = service.get("/openapi.json").await.text().matches("operationId").count();
    assert_eq!(ids.as_array().unwrap().len(), operations);
    for id in ids.as_array().unwrap() {
        let block = format!("#{}", id.as_str().unwrap());
        let execute = format!("$('{block} .execute')");
        let status = format!("$('{block} .live-responses-table tbody td')");
        browser.run(&format!("$('{block} .opblock-summary-control').click()")).await;
        browser.until(&format!("{execute} && !$('{block} .opblock-loading-animation')")).await;
        browser.click(&format!("{block} .execute")).await;
        browser.until(&status).await;
        assert_eq!(browser.string(&format!("{status}.textContent")).await, "200", "{block}");
        browser.run(&format!("$('{block} .opblock-summary-control').click()")).await;
    }
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_picture_can_be_tried_and_every_menu_does_something() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.open("docs").await;
    browser.until("$('.opblock')").await;
    browser.click(".opblock-summary-control").await;
    browser.until("$('.execute') && $('.examples-select')").await;
    let menus = "return [...$('.opblock').querySelectorAll('select')].filter((menu) => menu.checkVisibility())\
        .map((menu) => [...menu.options].map((option) => option.value))";
    let formats = ["", "json", "text", "png", "npy", "svg"];
    assert_eq!(browser.run(menus).await, json!([formats, ["application/json", "text/plain"], ["small", "picture"]]));

    let link = browser.string("$('.opblock-description a').href").await;
    assert!(link.starts_with(&format!("{}carpet/region?", browser.base)), "{link}");
    browser.click("option[value=picture]").await;
    browser.until("$('.body-param__text').value.includes('png')").await;
    browser.click(".execute").await;
    browser.until("$('.live-responses-table img')?.naturalWidth === 486").await;
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn both_pages_work_under_a_prefix() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.open("#pattern=11").await;
    browser.until("$('#total').textContent.includes(',')").await;
    browser.click("a[href=docs]").await;
    browser.until("$('.opblock')").await;
    browser.click(".opblock-summary-control").await;
    browser.until("$('.execute')").await;
    browser.click(".execute").await;
    browser.until("$('.live-responses-table')?.textContent.includes('01110')").await;
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_typed_rule_takes_the_place_of_the_prefilled_preset() {
    const BLOCK: &str = "#operations-fractal-get_fractal_count";
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.open("docs").await;
    browser.until("$('.opblock')").await;
    browser.click(&format!("{BLOCK} .opblock-summary-control")).await;
    browser.until("$('[data-param-name=preset] select')?.value === 'vicsek'").await;
    browser.type_into("[data-param-name=start] input", "X").await;
    browser.type_into("[data-param-name=rule] input", "X:XX").await;
    browser.until("$('[data-param-name=preset] select').value === ''").await;
    eventually("the rule is asked about", async || {
        browser.click(".execute").await;
        browser.run("return $('.live-responses-table')?.textContent.includes('1073741824')").await == true
    })
    .await;
}
