import CalKit
import Foundation

/// Small months one below the other, without end. A fling comes to rest on a month.
final class MonthScroller {
    private(set) lazy var widget = Widget.overlay(area, cells.widget)

    private lazy var area = Widget.canvas(resized: { self.update() }).sized(height: 224)
    private let model: CalendarModel
    private let cells: DayCells
    private let animation = Animation()
    private var month: Month?
    private var offset: CGFloat = 0
    /// Where the present drag began, or where the present animation ends.
    private var anchor: CGFloat = 0

    init(_ model: CalendarModel) {
        self.model = model
        cells = DayCells(model)
        area.onDrag(follow)
        area.onScroll { [self] notches, _ in glide(to: scroll.restingOffset(from: anchor, velocity: 400 * notches)) }
    }

    private var scroll: CalendarScroll {
        CalendarScroll(
            .months, size: area.bounds.size, rowHeight: 30, titleHeight: 40, system: model.system, locale: model.locale)
    }

    func update() {
        let shown = model.navigator.grid.month
        guard shown != month else { return show(offset) }
        offset = month == nil ? scroll.offset(of: shown) : offset
        month = shown
        glide(to: scroll.offset(of: shown))
    }

    private func glide(to target: CGFloat) {
        anchor = target
        animation.start(from: offset, to: target, seconds: 0.45, show)
    }

    private func show(_ offset: CGFloat) {
        self.offset = offset
        let titles = scroll.titles(at: offset).map {
            (text: model.locale.title(of: $0.month), style: "heading", frame: $0.frame)
        }
        cells.show(scroll.rows(at: offset), labels: titles)
    }

    private func follow(_ step: Widget.Drag) {
        switch step {
        case .began:
            animation.stop()
            anchor = offset
        case .moved(_, let shift):
            show(anchor - shift.y)
        case .ended(_, _, let velocity):
            let day = step.tap.flatMap(scroll.rows(at: offset).day)
            glide(to: scroll.restingOffset(from: offset, velocity: -velocity.y))
            day.map(model.go)
        }
    }
}

/// The week above the day. A swipe sideways pages it, and pulling it down opens it into the month.
final class DayStrip {
    private static let headerHeight: CGFloat = 22
    private static let rowHeight: CGFloat = 36

    private(set) lazy var widget = Widget.overlay(area, cells.widget)

    private lazy var area = Widget.canvas(resized: { self.update() })
    private let model: CalendarModel
    private let cells: DayCells
    private let animation = Animation()
    private var rows: [WeekFrame] = []
    /// 1 for the week, and 0 for the month.
    private var collapse: CGFloat = 1
    private var translation: CGFloat = 0

    init(_ model: CalendarModel) {
        self.model = model
        cells = DayCells(model)
        area.onDrag(follow)
        area.onScroll { [self] notches, _ in settle(collapse: notches > 0 ? 1 : 0) }
    }

    private var strip: WeekStrip { WeekStrip(day: model.day, system: model.system, locale: model.locale) }

    func update() {
        let grid = model.navigator.grid
        let size = CGSize(
            width: area.bounds.width, height: Self.headerHeight + Self.rowHeight * CGFloat(grid.weeks.count))
        let geometry = GridGeometry(grid: grid, size: size, headerHeight: Self.headerHeight)
        let (month, frame) = geometry.collapsing(to: model.day, at: collapse)
        rows =
            collapse == 1
            ? strip.rows(in: frame, translation: translation) : month.filter { $0.frame.midY > frame.minY }

        let names = grid.weekdaySymbols(.abbreviated).enumerated().map {
            (text: $1, style: "soft", frame: geometry.headerFrame(column: $0))
        }
        area.sized(height: frame.maxY)
        cells.show(rows, hasDots: true, labels: names)
    }

    private func settle(collapse target: CGFloat) {
        animation.start(from: collapse, to: target) { [self] in
            (collapse, translation) = ($0, 0)
            update()
        }
    }

    private func follow(_ step: Widget.Drag) {
        switch step {
        case .began:
            break
        case .moved(_, let shift):
            translation = abs(shift.x) > abs(shift.y) ? shift.x : 0
            update()
        case .ended(let point, _, _) where step.tap != nil:
            translation = 0
            rows.day(at: point).map(model.go)
        case .ended(_, let shift, _) where abs(shift.y) > abs(shift.x):
            settle(collapse: shift.y > 0 ? 0 : 1)
        case .ended(_, _, let velocity) where collapse == 1:
            var strip = strip
            let start = strip.release(translation: translation, velocity: velocity.x, width: area.bounds.width)
            model.go(to: strip.day)
            animation.start(from: start, to: 0) { [self] in
                translation = $0
                update()
            }
        case .ended:
            translation = 0
        }
    }
}
