import CGtk
import CalKit
import Foundation

/// The numbers of days, as labels that a screen reader can visit. They come from a pool, so paging makes no new ones.
final class DayCells {
    private static let side: CGFloat = 26

    let widget = Widget(gtk_fixed_new())

    private let model: CalendarModel
    private var pool = ReusePool<Widget>()
    private var shown: [Widget] = []

    init(_ model: CalendarModel) {
        self.model = model
        gtk_widget_set_can_target(widget.c(), 0)
    }

    /// Shows `rows`, with each number in the middle of its cell or else in the corner, and any further labels.
    func show(
        _ rows: [WeekFrame], inCorners: Bool = false, hasDots: Bool = false,
        labels: [(text: String, style: String, frame: CGRect)] = []
    ) {
        let before = shown
        pool.recycle(contentsOf: before.reversed())
        shown = []

        let today = model.today
        for row in rows {
            for (cell, frame) in row.cells {
                let count = model.marks[cell.day].count
                let states = [
                    ("day", true), ("other", !cell.isInMonth), ("today", cell.day == today),
                    ("chosen", cell.day == model.day),
                    ("busy", hasDots && count > 0),
                ]
                var box = frame.insetBy(dx: (frame.width - Self.side) / 2, dy: (frame.height - Self.side) / 2)
                if inCorners {
                    box.origin = CGPoint(
                        x: row.week.isRightToLeft ? frame.maxX - Self.side - 3 : frame.minX + 3, y: frame.minY + 2)
                }

                let label = place(String(cell.number), states.filter(\.1).map(\.0), in: box, alpha: row.alpha)
                label.describe(as: model.navigator.accessibility(of: cell.day, today: today, eventCount: count))
            }
        }
        for (text, style, frame) in labels {
            place(text, [style], in: frame).describe(as: AccessibilityElement(label: text))
        }
        for spare in before.dropFirst(shown.count) {
            spare.show(false)
        }
    }

    @discardableResult
    private func place(_ text: String, _ classes: [String], in frame: CGRect, alpha: Double = 1) -> Widget {
        let label = pool.dequeue {
            let label = Widget(gtk_label_new(""))
            gtk_fixed_put(widget.c(), label.c(), 0, 0)
            return label
        }
        shown.append(label)

        gtk_label_set_text(label.c(), text)
        gtk_widget_set_opacity(label.c(), alpha)
        gtk_fixed_move(
            widget.c(), label.c(), frame.minX.rounded(),
            frame.minY.rounded() - CGFloat(gtk_widget_get_margin_top(widget.c())))
        label.styled(classes).sized(width: frame.width, height: frame.height).show(true)
        return label
    }
}
