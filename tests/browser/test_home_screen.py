"""From Safari to its Home Screen app, played by two browsers with storage of their own."""

from playwright.sync_api import expect

from player import click, follow, go, listed_moves, press, saved, status, visit

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}


def test_games_are_brought_over_and_a_link_is_pasted(new_context, site):
    safari, app = (new_context(**PHONE).new_page() for _ in range(2))
    safari.add_init_script(
        "navigator.standalone = false; if (navigator.storage) navigator.storage.persist = async () => false"
    )
    app.add_init_script("navigator.standalone = true")
    visit(safari)
    for _ in range(3):
        follow(safari, "#play?opponent=friend")
        click(safari, 11, 15)
        expect(listed_moves(safari)).to_have_count(1)
    go(safari, "Games")
    expect(safari.locator("#notices")).to_contain_text("after seven days")
    press(safari, "Add to Home Screen")
    expect(safari.locator("dialog")).to_contain_text("Share menu")
    backup = saved(safari, "Back up everything")
    safari.close()

    visit(app)
    press(app, "Bring them over")
    app.locator("input[type=file]").set_input_files({"name": "backup", "mimeType": "text/plain", "buffer": backup})
    status(app).to_have_text("3 games")
    press(app, "Settings")
    press(app, "Open a link or a backup")
    field = app.get_by_label("Paste an invitation or homework")
    field.fill("See you on Monday")
    field.press("Enter")
    expect(app.get_by_role("alert")).to_contain_text("no link")
    field.fill(f"Try this: {site.url}#play?opponent=friend&fen=B:W21:B1.")
    press(app, "Open the link")
    expect(app.locator("[data-square][data-piece]")).to_have_count(2)
    expect(app.locator("dialog")).to_have_count(0)
