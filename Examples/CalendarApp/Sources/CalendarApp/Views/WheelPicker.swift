import CGtk
import CalKit
import Foundation

/// A date on wheels that spin under a drag, the mouse wheel or the arrow keys, and stick to a row.
final class WheelPicker {
    private static let geometry = WheelGeometry(rowHeight: 28, radius: 66)

    private struct Drum {
        let area: Widget
        var scroll: WheelScroll
        /// Where it is drawn, which while it coasts is not yet where it will rest.
        var offset: Double
        let animation = Animation()
    }

    let widget = Widget.row(spacing: 4, [])
    /// Called when the person has left the wheels on another date.
    var onChange: (Date) -> Void = { _ in }

    private let theme: SheetStyle.Theme
    private var picker: DateWheels
    private var drums: [Drum] = []

    init(_ picker: DateWheels, theme: SheetStyle.Theme) {
        self.picker = picker
        self.theme = theme
        // The display order is from the left in every language.
        gtk_widget_set_direction(widget.c(), GTK_TEXT_DIR_LTR)
        layOut()
    }

    func show(_ date: Date, as mode: DateWheels.Mode) {
        if mode != picker.mode {
            apply(picker.setMode(mode))
        }
        apply(picker.setDate(date, animated: true))
    }

    /// Puts each wheel that is still coasting on its row, so that saving takes what the person has spun to.
    func finish() {
        for index in drums.indices {
            settle(index)
        }
    }

    private func layOut() {
        for drum in drums {
            drum.animation.stop()
            gtk_box_remove(widget.c(), drum.area.c())
        }
        drums = picker.wheels.enumerated().map { index, wheel in
            let scroll = WheelScroll(wheel, geometry: Self.geometry)
            return Drum(area: area(ofWheel: index), scroll: scroll, offset: scroll.offset)
        }
        for index in picker.displayOrder {
            gtk_box_append(widget.c(), drums[index].area.c())
        }
        refresh()
    }

    private func area(ofWheel index: Int) -> Widget {
        let isWide = [.date, .month].contains(picker.columns[index])
        let area = Widget.canvas(draw: { [unowned self] in draw(index, with: $0) })
        area.sized(width: isWide ? 124 : 48, height: 2 * Self.geometry.radius).adding(class: "wheel")
        gtk_widget_set_focusable(area.c(), 1)

        area.onScroll { [unowned self] notches, _ in apply(picker.step(wheel: index, forward: notches > 0)) }
        area.add(gtk_event_controller_key_new()).handle("key-pressed") { [unowned self] arguments in
            guard [GDK_KEY_Up, GDK_KEY_Down].contains(arguments.key) else { return false }
            apply(picker.step(wheel: index, forward: arguments.key == GDK_KEY_Down))
            return true
        }

        var start = 0.0
        area.onDrag { [unowned self] step in
            switch step {
            case .began:
                gtk_widget_grab_focus(area.c())
                drums[index].animation.stop()
                start = drums[index].offset
            case .moved(_, let shift):
                drums[index].offset = start - shift.y
            case .ended(let point, _, let velocity):
                // A click turns to the row that is clicked.
                drums[index].scroll.drag(
                    to: drums[index].offset + (step.tap == nil ? 0 : point.y - Self.geometry.radius))
                glide(index, to: drums[index].scroll.release(velocity: -velocity.y))
            }
            area.redraw()
        }
        return area
    }

    private func glide(_ index: Int, to target: Double) {
        drums[index].animation.start(from: drums[index].offset, to: target, seconds: 0.35) { [weak self] offset in
            self?.drums[index].offset = offset
            self?.drums[index].area.redraw()
            if offset == target {
                self?.settle(index)
            }
        }
    }

    private func settle(_ index: Int) {
        guard let row = drums[index].scroll.settle() else { return }
        apply(picker.settle(wheel: index, onRow: row))
    }

    private func apply(_ change: WheelChange) {
        guard !change.changesLayout else { return layOut() }
        for index in change.reloadedWheels {
            drums[index].scroll = WheelScroll(picker.wheels[index], geometry: Self.geometry)
        }
        for move in change.moves {
            let (from, to) = (Self.geometry.offset(ofRow: move.fromRow), Self.geometry.offset(ofRow: move.toRow))
            drums[move.wheel].animation.stop()
            drums[move.wheel].offset = move.isAnimated ? from : to
            if move.isAnimated {
                glide(move.wheel, to: to)
            }
        }

        refresh()
        if change.sendsEvent {
            onChange(picker.date)
        }
    }

    private func refresh() {
        for (index, drum) in drums.enumerated() {
            picker.accessibility(ofWheel: index).map(drum.area.describe)
            drum.area.redraw()
        }
    }

    private func draw(_ index: Int, with renderer: CairoRenderer) {
        let bounds = drums[index].area.bounds
        renderer.fill(
            bounds.insetBy(dx: 0, dy: (bounds.height - Self.geometry.rowHeight) / 2), theme.accent, alpha: 0.16)
        for row in Self.geometry.drumRows(at: drums[index].offset, of: picker.wheels[index]) {
            renderer.draw(
                picker.title(ofRow: row.row, inWheel: index),
                around: CGPoint(x: bounds.midX, y: bounds.midY + row.position),
                scale: row.scale, color: picker.isValid(row: row.row, inWheel: index) ? theme.ink : theme.faintInk,
                alpha: row.opacity * row.opacity)
        }
    }
}
