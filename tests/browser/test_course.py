"""The course on a phone, and the room that every lesson's words have."""

from itertools import cycle

from playwright.sync_api import expect

from crownhead import Rules
from crownhead.app.learn.page import page_html
from crownhead.coach.course.lessons import chapters
from crownhead.coach.course.syllabus import lesson_named
from crownhead.text import area_of, languages, speaking
from player import press, reload, square, status, visit

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
# Both put the words on the page themselves, since Python takes a second to make each game's in each language.
CUT_OFF = """async (html) => {
  const guide = document.getElementById("learn");
  guide.innerHTML = html;
  const lessons = [...guide.querySelectorAll(".lesson")];
  lessons[0].classList.add("current");
  guide.offsetHeight;
  await document.fonts.ready;
  return lessons.filter((lesson) => {
    for (const each of lessons) each.classList.toggle("current", each === lesson);
    if (!lesson.querySelector(".task")) lesson.insertAdjacentHTML("beforeend", '<a class="button onward">…</a>');
    const words = lesson.querySelector(".lesson-text");
    lesson.toggleAttribute("data-wordy", words.textContent.length > 230);
    return words.scrollHeight > words.clientHeight + 1;
  }).map((lesson) => lesson.id);
}"""
OUT_OF_VIEW = """(texts) => texts.filter((text) => {
  document.getElementById("status").textContent = text;
  const { bottom } = document.querySelector(".card").getBoundingClientRect();
  return !document.elementFromPoint(180, bottom - 2)?.closest(".card");
})"""


def test_a_lesson_from_the_map_with_a_reload_and_the_server_gone(new_context, site):
    page, lesson = new_context(**PHONE).new_page(), lesson_named("two_for_one", Rules())
    visit(page)
    expect(page.locator("html")).to_have_attribute("data-offline", "ready")
    site.stop()
    visit(page, "#learn")
    page.get_by_role("link", name="The course").tap()
    page.get_by_role("link", name="Two for one").tap()
    status(page).to_have_text(lesson.text)
    for said in ("Now take 2", lesson.look):
        press(page, "Next move")
        status(page).to_contain_text(said)
    press(page, "Your turn")
    gift, _, jump = lesson.tasks[0].line()
    for number in gift.path:
        square(page, number).tap()
    status(page).to_have_text("Good. Keep going.")
    reload(page)
    status(page).to_have_text("Good. Keep going.")
    for number in jump.path:
        square(page, number).tap()
    expect(page.locator(".card h3")).to_have_text("Solved!")


def test_no_lessons_words_are_cut_off_in_any_language(new_context):
    page, cut_off = new_context(**PHONE).new_page(), {}
    page.clock.install()
    visit(page, "#course?lesson=two_for_one")
    expect(page.locator(".course")).to_be_visible()
    expect(page.locator(".notice")).to_contain_text("offline")  # it takes room from the lesson while it lasts
    page.clock.fast_forward(10_000)
    expect(page.locator(".notice")).to_have_count(0)
    texts = [text for tag in languages() for key, text in area_of(tag, "course").items() if key.endswith(".text")]
    for width, height in (360, 740), (320, 568), (360, 640):
        page.set_viewport_size({"width": width, "height": height})
        expect(page.get_by_role("link", name="Games", exact=True)).to_be_in_viewport(ratio=0.9)
        assert page.evaluate(OUT_OF_VIEW, texts) == [], height
    page.goto("./#learn/moving")
    expect(page.locator(".current .live .reply")).to_be_visible()
    for tag, rules in zip(languages(), cycle([Rules("russian"), Rules()])):
        with speaking(tag):
            cut_off[tag, rules.variant] = page.evaluate(CUT_OFF, page_html(chapters(rules), rules))
    assert {edition: lessons for edition, lessons in cut_off.items() if lessons} == {}
