"""The dialog that chooses a level and its rules."""

from contextlib import suppress
from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Container, Vertical, VerticalScroll
from textual.content import Content
from textual.geometry import Region
from textual.widgets import Input, OptionList, Static
from textual.widgets.option_list import Option

from fiorito.formats.content import LevelFile
from fiorito.game.errors import FioritoError
from fiorito.game.level import USUAL_DENSITY, Level, parse_mines
from fiorito.game.setup import Setup
from fiorito.language import N_, _
from fiorito.storage import levels
from fiorito.storage.settings import LAST_PLAYED
from fiorito.ui.actions import Scope
from fiorito.ui.parts.dialog import DIALOG_CSS, FINGER_ROWS, WIDE, Question, finger_high, is_touched
from fiorito.ui.parts.form import Choice, Form, NumberRow
from fiorito.ui.parts.save_dialog import SaveDialog
from fiorito.ui.play.rule_boxes import RuleBoxes
from fiorito.wording import level_name, standard_name

_CUSTOM, _DAILY = "", "daily/"
_BOXES = {"width": N_("Width"), "height": N_("Height"), "mines": N_("Flowers")}


class DifficultyDialog(Form[None]):
    SCOPES = Scope.DIFFICULTY
    CSS_PATH = [DIALOG_CSS, "difficulty.tcss"]
    AUTO_FOCUS = "OptionList"

    def __init__(self, current: Setup) -> None:
        super().__init__()
        self._current = current
        self._levels: dict[str, LevelFile | FioritoError] = {}
        self._list = OptionList(compact=True)
        self._verdict = Static(id="verdict")

    def compose(self) -> ComposeResult:
        level = self._current.level
        with VerticalScroll(id="difficulty", classes="card", can_focus=False) as card:
            card.border_title = _("Difficulty")
            values = (level.size.width, level.size.height, level.mines)
            boxes = [
                NumberRow(_(label), str(value), box, least=int(box != "mines"))
                for (box, label), value in zip(_BOXES.items(), values, strict=True)
            ]
            rules = RuleBoxes(self.controller.next_setup)
            columns = [self._list, Vertical(Vertical(*boxes, id="custom"), rules, id="beside")]
            # A tap on a level starts it, so on a phone the rules come before the long list.
            upright = is_touched(self) and self.app.size.width < WIDE
            yield Container(*columns[:: -1 if upright else 1], classes="columns")
            yield self._verdict
        yield self.footer

    def on_mount(self) -> None:
        self._list_levels(self._current.name or standard_name(self._current.level))

    def _list_levels(self, chosen: str) -> None:
        self._levels.clear()
        for name, path in levels.paths(self.player.home).items():
            try:
                self._levels[name] = levels.load(name, path)
            except FioritoError as error:
                self._levels[name] = error
        drawn = [name for name in self._levels if name not in levels.STANDARD]
        for name in levels.STANDARD:
            try:
                setup = self.player.daily(levels.find(self.player.home, name).setup)
                self._levels[_DAILY + name] = LevelFile(setup)
            except FioritoError as error:
                self._levels[_DAILY + name] = error
        groups = levels.STANDARD, [_DAILY + name for name in levels.STANDARD], [_CUSTOM], drawn
        self._list.clear_options()
        for names in groups:
            self._list.add_options(Option(finger_high(self, self._line(n)), n) for n in names)
            self._list.add_option(None)
        self._list.highlighted = self._list.get_option_index(
            chosen if chosen in self._levels else _CUSTOM
        )

    def _line(self, name: str) -> Content:
        found, detail = self._levels.get(name), ""
        if name == _CUSTOM:
            return Content(" " + _("Custom field"))
        if name.startswith(_DAILY):
            return Content(" " + _("Daily: {level}").format(level=level_name(name[len(_DAILY) :])))
        if isinstance(found, LevelFile):
            level = found.setup.level
            with suppress(FioritoError):  # Choosing it says why it cannot have the shape.
                level = self.query_one(RuleBoxes).shaped(found.setup).level
            detail = f"{level.size.width}×{level.size.height}".rjust(7) + f"{level.mines:6}"
        elif found:
            detail = _("unreadable").rjust(13)
        return Content(f" {level_name(name)}").truncate(19, ellipsis=True, pad=True) + detail

    @property
    def _highlighted(self) -> str:
        option = self._list.highlighted_option
        return (option and option.id) or _CUSTOM

    def offers(self, action: str) -> bool:
        if action in ("rename_level", "delete_level"):
            return levels.is_own(self.player.home, self._highlighted)
        return True

    def draw(self) -> None:
        self.query_one("#custom").display = self._highlighted == _CUSTOM

    async def action_rename_level(self) -> None:
        old = self._highlighted

        def rename(typed: str) -> str:
            name = levels.rename(self.player.home, old, typed)
            if self.player.settings.level == old:
                self.controller.change_settings(level=name)
            return name

        if self.offers("rename_level"):
            dialog = SaveDialog(_("Rename this level"), _("The level's name"), old, rename)
            await self.app.open_screen(dialog, self._list_levels)

    async def action_delete_level(self) -> None:
        name = self._highlighted

        def delete(_yes: bool) -> None:
            try:
                levels.delete(self.player.home, name)
            except FioritoError as error:
                self._verdict.update(Content.styled(str(error), "$error"))
                return
            if self.player.settings.level == name:
                self.controller.change_settings(level=LAST_PLAYED)
            self._list_levels(levels.STANDARD[0])

        if self.offers("delete_level"):
            text = _("{name} will be gone for good. The games that you played on it stay.")
            text = text.format(name=level_name(name))
            question = Question(_("Delete this level?"), text, N_("Delete"))
            await self.app.open_screen(question, delete)

    def _chosen(self) -> LevelFile:
        found = self._levels.get(self._highlighted)
        if isinstance(found, FioritoError):
            raise found
        found = found or LevelFile(Setup(self._custom()))
        return replace(found, setup=self.query_one(RuleBoxes).shaped(found.setup))

    def _custom(self) -> Level:
        size = self.typed_size()
        return Level(size, parse_mines(self.typed("mines") or USUAL_DENSITY, size))

    def _check(self) -> LevelFile | None:
        try:
            chosen = self._chosen()
        except FioritoError as error:
            self._verdict.update(Content.styled(str(error), "$error"))
            return None
        level = chosen.setup.level
        summary = _("Flowers: {mines}, in {share:.0%} of the cells.")
        if chosen.setup.day:
            summary = _("Today's board is the same for everyone, and needs no guess.")
        if chosen.setup.club:
            summary = _("Your first try counts in the club, and its clock never stops.")
        share = level.mines / len(level.size.cells)
        summary = chosen.remark or summary.format(mines=level.mines, share=share)
        self._verdict.update(Content(self.query_one(RuleBoxes).meaning or summary))
        return chosen

    def on_descendant_focus(self) -> None:
        self._check()

    def on_choice_changed(self, event: Choice.Changed) -> None:
        if event.choice.id == "shape":
            self._list_levels(self._highlighted)
        self._check()

    def on_option_list_option_highlighted(self) -> None:
        self._check()
        self.redraw()
        if is_touched(self):
            self.call_after_refresh(self._scroll_to_focus)

    def _scroll_to_focus(self) -> None:
        if self.focused is not self._list:
            self.query_one("#beside").scroll_visible(animate=False, top=True)
            return
        top = self._list.virtual_region.y + FINGER_ROWS * (self._list.highlighted or 0)
        row = Region(0, top, 1, 2 * FINGER_ROWS)  # It allows for the lines between the groups.
        card = self.query_one("#difficulty")
        card.scroll_to_region(row, spacing=card.dock_gutter, animate=False)

    def on_input_changed(self) -> None:
        self._check()

    def action_line_up(self) -> None:
        (self._list.action_cursor_up if self.focused is self._list else self.focus_previous)()

    def action_line_down(self) -> None:
        (self._list.action_cursor_down if self.focused is self._list else self.focus_next)()

    async def on_option_list_option_selected(self) -> None:
        await self.action_play_level()

    async def action_play_level(self) -> None:
        if self.focused is self._list and self._highlighted == _CUSTOM:
            self.draw()
            self.set_focus(self.query_one(Input))
            self.call_after_refresh(self._scroll_to_focus)
        elif chosen := self._check():
            asked = self.controller.choose_level(self.query_one(RuleBoxes).applied_to(chosen.setup))
            await self.app.confirm(asked, lambda: self._begun(chosen))

    def _begun(self, chosen: LevelFile) -> None:
        self.player.remarks.append(chosen.remark)
        self.app.back_to_game()
