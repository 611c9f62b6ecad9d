"""The page on which a visitor downloads or erases their data."""

import zipfile

from playwright.sync_api import expect

from support.servers import running_server


def test_erasing_asks_first_and_takes_this_browser_s_copy_too(phone, check_page):
    with running_server() as server:
        phone.request.post(f"{server.url}/friends", form={"name": "Zoë"})
        phone.goto(f"{server.url}/history")
        phone.evaluate("localStorage.setItem('rummy5000.name', '\"Zoë\"')")
        phone.get_by_role("link", name="Your data").click()
        erase = phone.get_by_role("button", name="Erase my data")
        expect(erase).to_be_enabled()
        check_page(phone)

        erase.click()
        phone.get_by_role("button", name="Cancel").click()
        with phone.expect_download() as download:
            phone.get_by_role("link", name="Download everything").click()
        assert rb"Zo\u00eb" in zipfile.ZipFile(download.value.path()).read("data.json")

        erase.click()
        phone.get_by_role("button", name="Erase", exact=True).click()
        expect(phone.get_by_text("Your data has been erased.")).to_be_visible()
        assert phone.evaluate("localStorage.getItem('rummy5000.name')") is None
        assert phone.request.get(f"{server.url}/api/tables").json() == {"tables": []}
