import CGtk
import CalKit
import Foundation

/// The month or the timeline, on which events are chosen and dragged.
final class EventCanvas {
    private static let weekdaysHeight: CGFloat = 30

    /// One month giving way to the next.
    private struct Slide {
        let transition: MonthTransition
        let leaving: DisplayList
        var progress = 0.0
    }

    private(set) lazy var widget = Widget.overlay(area, cells.widget).expanding(down: true)
    private(set) lazy var area = Widget.canvas(resized: { self.update() }, draw: draw)

    private let model: CalendarModel
    private let cells: DayCells
    private let animation = Animation()
    private var month: MonthLayout?
    /// It is kept while the month shows, for its zoom and its offset.
    private var timeline: Timeline?
    private var slide: Slide?
    private var drag: EventDrag?
    private var dragged: Occurrence?
    /// Where the pointer is, and whether its button is down.
    private var pointer = CGPoint.zero
    private var isPressed = false

    init(_ model: CalendarModel) {
        self.model = model
        cells = DayCells(model)
        gtk_widget_set_margin_top(cells.widget.c(), Int32(Self.weekdaysHeight))
        gtk_widget_set_focusable(area.c(), 1)

        area.onDrag(follow)
        area.onScroll(scroll)
        area.add(gtk_event_controller_motion_new()).on("motion") { self.hover(at: $0.point()) }
        area.add(gtk_gesture_click_new()).on("released") { arguments in
            guard arguments.count == 2 else { return }
            self.open(at: arguments.point(1))
        }
    }

    private var layout: (any EventLayout)? { model.view == .month ? month : timeline }
    private var occurrences: [Occurrence] { model.content.agenda.occurrences }
    private var style: SheetStyle {
        SheetStyle(theme: model.theme, scale: CGFloat(gtk_widget_get_scale_factor(area.c())))
    }

    // MARK: Laying out and drawing

    func update(_ transition: MonthTransition? = nil) {
        guard !area.bounds.isEmpty else { return }
        if !isPressed, model.question == nil, model.draft == nil {
            drag = nil
        }
        if let transition {
            slide = transition.isAnimated ? month.map { Slide(transition: transition, leaving: drawing(of: $0)) } : nil
        }

        layOut()
        if transition != nil, slide != nil {
            animation.start(seconds: 0.4) { [self] progress in
                slide?.progress = progress
                slide = progress < 1 ? slide : nil
                refresh()
            }
        }
        area.describe(
            as: model.selected?.accessibility(in: model.zone, locale: model.locale, isSelected: true)
                ?? model.navigator.accessibility(
                    of: model.day, today: model.today, eventCount: model.marks[model.day].count))
        refresh()
    }

    private func layOut() {
        let spans = model.content.agenda.spans
        guard model.view != .month else {
            let geometry = GridGeometry(
                grid: model.navigator.grid, size: area.bounds.size, headerHeight: Self.weekdaysHeight,
                scale: style.scale)
            month = MonthLayout(spans, in: model.zone, geometry: geometry)
            return
        }

        var metrics = timeline?.metrics ?? Timeline.Metrics()
        metrics.headerHeight = model.view == .day ? 0 : Timeline.Metrics().headerHeight
        var new = Timeline(
            spans, days: model.shownDays, in: model.zone, frame: area.bounds, metrics: metrics,
            secondZone: model.secondZone,
            isRightToLeft: model.locale.isRightToLeft)
        new.rulerDay = model.day
        new.scroll(toHour: 7.5)
        new.scroll(to: timeline?.offset ?? new.offset)
        (timeline, month, slide) = (new, nil, nil)
    }

    private var slices: [MonthTransition.Slice]? {
        guard let slide, let month else { return nil }
        return slide.transition.slices(at: slide.progress, in: month.geometry.rowsFrame)
    }

    private func refresh() {
        cells.show(slices?.map(\.row) ?? month?.geometry.weekFrames ?? [], inCorners: true)
        area.redraw()
    }

    /// The cells show the days' numbers.
    private func drawing(of month: MonthLayout) -> DisplayList {
        let sheet = MonthSheet(month.geometry.grid, agenda: model.content.agenda, calendars: model.content.calendars)
        var drawing = sheet.drawing(of: month, style, selected: drag == nil ? model.selected : dragged, drag: drag)
        drawing.items.removeAll { $0.role == .dayNumber || $0.role == .adjacentDayNumber }
        return drawing
    }

    private func draw(with renderer: CairoRenderer) {
        guard let month else {
            let sheet = model.timelineSheet(of: model.content.agenda)
            timeline.map {
                renderer.draw(
                    sheet.drawing(of: $0, style, selected: drag == nil ? model.selected : dragged, drag: drag))
            }
            return
        }

        let arriving = drawing(of: month)
        renderer.draw(arriving)
        guard let slide, let slices else { return }
        renderer.fill(month.geometry.rowsFrame, model.theme.paper)
        for slice in slices {
            renderer.draw(
                slice.isArriving ? arriving : slide.leaving, from: slice.restingFrame, into: slice.row.frame,
                alpha: slice.row.alpha, clip: month.geometry.rowsFrame)
        }
    }

    // MARK: The pointer and the keyboard

    /// Chooses the next event, or with -1 the one before. Past the last it chooses none, and says so.
    func moveFocus(by step: Int) -> Bool {
        let order = layout?.focusOrder ?? []
        let next =
            order.firstIndex { occurrences[$0] == model.selected }.map { $0 + step } ?? (step > 0 ? 0 : order.count - 1)
        let index = order.indices.contains(next) ? order[next] : nil
        index.map { timeline?.scroll(toEvent: $0) }
        model.selected = index.map { occurrences[$0] }
        return index != nil
    }

    func cancelDrag() {
        drag = nil
        area.redraw()
    }

    private func scroll(by notches: CGFloat, zooms: Bool) {
        guard model.view != .month else { return model.page(by: Int(notches.rounded()), isRepeat: slide != nil) }
        if zooms {
            timeline?.zoom(by: pow(1.15, -notches), around: pointer.y)
        } else if let offset = timeline?.offset {
            timeline?.scroll(to: offset + 40 * notches)
        }
        area.redraw()
    }

    private func hover(at point: CGPoint) {
        pointer = point
        guard !isPressed else { return }
        let hit = layout?.hit(at: point)
        let isOnHandle = hit != nil && hit?.part != .body
        gtk_widget_set_cursor_from_name(
            area.c(), !isOnHandle ? "default" : hit?.event.lane == nil ? "ns-resize" : "ew-resize")
    }

    private func open(at point: CGPoint) {
        if let hit = layout?.hit(at: point) {
            model.edit(occurrences[hit.event.index])
        } else if let spot = layout?.spot(at: point) {
            model.add(spot.newSpan(in: model.zone))
        } else if let day = timeline?.day(inHeaderAt: point), model.view == .week {
            model.go(to: day)
            model.view = .day
        }
    }

    private func follow(_ step: Widget.Drag) {
        guard let layout else { return }
        switch step {
        case .began(let point):
            gtk_widget_grab_focus(area.c())
            (pointer, isPressed) = (point, true)
            drag = EventDrag(from: point, on: layout)
            dragged = drag?.index.map { occurrences[$0] }
            model.selected = dragged
            followEdges()
        case .moved(let point, _):
            pointer = point
            drag?.move(to: point, on: layout)
            area.redraw()
        case .ended(let point, _, _):
            isPressed = false
            if let span = drag?.result {
                return dragged == nil
                    ? model.add(span) : model.save(CalendarModel.Draft(occurrence: dragged, span: span))
            }
            cancelDrag()

            // A click on an event of another month must not turn the page, or the second click would miss it.
            let day = layout.spot(at: point)?.day ?? (month == nil ? timeline?.day(inHeaderAt: point) : nil)
            if step.tap != nil, let day, dragged == nil || model.navigator.grid.month.days.contains(day) {
                model.go(to: day)
            }
        }
    }

    /// Scrolls while a drag rests at the top or the bottom of the hours, and pages while it rests at an edge.
    private func followEdges() {
        var restingSince = Date()
        every(milliseconds: 20) { [self] in
            guard isPressed, drag?.span != nil, let layout else { return isPressed }

            let step = layout.pageStep(at: pointer)
            if step == 0 || restingSince.timeIntervalSinceNow < -0.8 {
                restingSince = Date()
                if step != 0 {
                    model.page(by: step)
                }
            }
            if let speed = month == nil ? timeline?.scrollingSpeed(at: pointer) : nil, let offset = timeline?.offset {
                timeline?.scroll(to: offset + speed * 0.02)
            }

            let before = (drag, (layout as? Timeline)?.offset)
            self.layout.map { drag?.move(to: pointer, on: $0) }
            if before != (drag, month == nil ? timeline?.offset : nil) {
                area.redraw()
            }
            return true
        }
    }
}
