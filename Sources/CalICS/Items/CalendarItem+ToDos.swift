import CalEvents
import Foundation

/// An item keeps its to-dos as text, and reads them when they are asked for.
extension CalendarItem {
    /// An item's to-dos, and where each is among its other components.
    private struct ReadToDos {
        let series: ToDoSeries
        /// Of the main to-do, then of the overrides.
        let places: [Int]
    }

    package var toDoSeries: ToDoSeries? { readToDos()?.series }

    /// Whether it may be a subtask. This does not parse it.
    package var mayHaveParent: Bool {
        others.contains { $0.isToDo && $0.source.bytes.hasLine(startingWith: "RELATED-TO") }
    }

    /// The to-do that people see.
    package func toDo(id: String, calendar: String) -> ToDo? {
        guard var toDo = toDoSeries?.current else { return nil }
        toDo.id = id
        toDo.calendar = calendar
        return toDo
    }

    /// The item with its to-dos as an edit has left them, or with a first one.
    package func replacingToDos(with series: ToDoSeries, at now: Date) throws(ICSError) -> CalendarItem {
        let writer = ToDoWriter(uid: uid, now: now)
        var item = CalendarItem(uid: uid)
        item.events = events
        item.others = others

        if let stored = readToDos() {
            for (place, toDo) in zip(stored.places, [series.main] + series.overrides) {
                item.others[place] = try writer.written(toDo, over: others[place])
            }
        } else {
            item.others.append(try writer.written(series.main))
            item.others.sort { $0.slot < $1.slot }
        }
        return try edited(to: item)
    }

    package var withoutToDos: CalendarItem {
        var item = CalendarItem(uid: uid)
        item.events = events
        item.others = others.filter { !$0.isToDo }
        return item
    }

    private func readToDos() -> ReadToDos? {
        var places = others.indices.filter { others[$0].isToDo }
        var toDos = places.map { ParsedModel<ToDo>(others[$0].source, uid: uid).model }
        guard !toDos.isEmpty else { return nil }

        let main = toDos.firstIndex { $0.recurrenceID == nil } ?? toDos.firstIndex(where: \.isOpen) ?? toDos.count - 1
        places.insert(places.remove(at: main), at: 0)
        return ReadToDos(series: ToDoSeries(main: toDos.remove(at: main), overrides: toDos), places: places)
    }
}

extension OtherComponent {
    var isToDo: Bool { slot.hasPrefix("VTODO:") }
}
