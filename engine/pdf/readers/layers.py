"""Tell which optional content a viewer shows when it opens the file (ISO 32000-1, 8.11)."""

from pikepdf import Array, Dictionary, Name, Object


class Layers:
    def __init__(self, properties: Object) -> None:
        settings = properties.get("/D", Dictionary())
        self._starts_on = settings.get("/BaseState") != Name.OFF
        self._states = {
            group.objgen: key == "/ON" for key in ("/ON", "/OFF") for group in groups(settings, key)
        }

    def show(self, owner: Object | None) -> bool:
        """Whether content shows that belongs to a group, a set of groups or an expression."""
        if isinstance(owner, Array) and len(owner):
            operator, *operands = owner
            states = [self.show(operand) for operand in operands]
            return {"/And": all(states), "/Not": not any(states)}.get(str(operator), any(states))
        if not isinstance(owner, Dictionary):
            return True
        if owner.get("/Type") != Name.OCMD:
            view = owner.get("/Usage", Dictionary()).get("/View", Dictionary())
            if "/ViewState" in view:
                return view.ViewState != Name.OFF
            return self._states.get(owner.objgen, self._starts_on)
        if "/VE" in owner:
            return self.show(owner.VE)
        states = [self.show(group) for group in groups(owner, "/OCGs")]
        policies = {"/AllOn": all(states), "/AnyOff": not all(states), "/AllOff": not any(states)}
        return not states or policies.get(str(owner.get("/P")), any(states))


def groups(owner: Object, key: str) -> list[Dictionary]:
    found = owner.get(key)
    listed = found if isinstance(found, Array) else [found]
    return [group for group in listed if isinstance(group, Dictionary)]
