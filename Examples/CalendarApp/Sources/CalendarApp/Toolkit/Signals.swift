import CGtk
import Foundation

/// Carries a closure through C.
nonisolated private final class Box<Value> {
    let value: Value

    init(_ value: Value) { self.value = value }

    var retained: gpointer { Unmanaged.passRetained(self).toOpaque() }
    static func value(in data: gpointer?) -> Value? {
        data.map { Unmanaged<Box>.fromOpaque($0).takeUnretainedValue().value }
    }
}

nonisolated private func release(_ data: gpointer?) {
    data.map { Unmanaged<AnyObject>.fromOpaque($0) }?.release()
}

/// What a signal passes after its sender.
struct Arguments {
    fileprivate let values: UnsafePointer<GValue>

    func point(_ index: Int = 0) -> CGPoint {
        CGPoint(x: g_value_get_double(values + index + 1), y: g_value_get_double(values + index + 2))
    }

    var count: Int { Int(g_value_get_int(values + 1)) }
    var key: Int32 { Int32(g_value_get_uint(values + 1)) }
}

extension Widget {
    /// One step of a press, with the pointer's place and, at the end, its speed in points a second.
    enum Drag {
        case began(CGPoint)
        case moved(to: CGPoint, by: CGPoint)
        case ended(at: CGPoint, by: CGPoint, velocity: CGPoint)

        /// Whether it ends a press that has hardly moved.
        var tap: CGPoint? {
            if case .ended(let point, let shift, _) = self, hypot(shift.x, shift.y) < 4 { point } else { nil }
        }
    }

    /// Connects a signal whose handler says whether it has dealt with it.
    func handle(_ signal: String, _ handler: @escaping (Arguments) -> Bool) {
        let data = Box(handler).retained
        let closure = g_closure_new_simple(guint(MemoryLayout<GClosure>.size), nil)
        g_closure_add_finalize_notifier(closure, data) { data, _ in release(data) }
        g_closure_set_meta_marshal(closure, data) { _, result, _, values, _, data in
            guard let values, let handler = Box<(Arguments) -> Bool>.value(in: data) else { return }
            let isHandled = handler(Arguments(values: values))
            if let result, result.pointee.g_type != 0 {
                g_value_set_boolean(result, isHandled ? 1 : 0)
            }
        }
        g_signal_connect_closure(UnsafeMutableRawPointer(c() as OpaquePointer), signal, closure, 0)
    }

    func on(_ signal: String, _ handler: @escaping (Arguments) -> Void) {
        handle(signal) { arguments in
            handler(arguments)
            return true
        }
    }

    /// Adds a gesture or another controller, and returns it for its signals.
    func add(_ controller: OpaquePointer, goesFirst: Bool = false) -> Widget {
        gtk_event_controller_set_propagation_phase(controller, goesFirst ? GTK_PHASE_CAPTURE : GTK_PHASE_BUBBLE)
        gtk_widget_add_controller(c(), controller)
        return Widget(controller)
    }

    /// Reports the notches of the mouse wheel, and whether Control is down.
    func onScroll(_ handler: @escaping (_ notches: CGFloat, _ hasControl: Bool) -> Void) {
        let controller = add(gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL))
        controller.on("scroll") { handler($0.point().y, controller.holds(GDK_CONTROL_MASK)) }
    }

    /// For a controller: whether a modifier is down in the event at hand.
    func holds(_ modifier: GdkModifierType) -> Bool {
        gtk_event_controller_get_current_event_state(c()).rawValue & modifier.rawValue != 0
    }

    func onDrag(_ handler: @escaping (Drag) -> Void) {
        let gesture = add(gtk_gesture_drag_new())
        var start = CGPoint.zero
        var samples: [(time: Date, shift: CGPoint)] = []

        func sample(_ shift: CGPoint) -> CGPoint {
            samples = samples.filter { $0.time.timeIntervalSinceNow > -0.1 } + [(Date(), shift)]
            return CGPoint(x: start.x + shift.x, y: start.y + shift.y)
        }

        gesture.on("drag-begin") { arguments in
            (start, samples) = (arguments.point(), [])
            handler(.began(start))
        }
        gesture.on("drag-update") { handler(.moved(to: sample($0.point()), by: $0.point())) }
        gesture.on("drag-end") { arguments in
            let shift = arguments.point()
            let point = sample(shift)
            let seconds = max(0.02, -samples[0].time.timeIntervalSinceNow)
            let velocity = CGPoint(
                x: (shift.x - samples[0].shift.x) / seconds, y: (shift.y - samples[0].shift.y) / seconds)
            handler(.ended(at: point, by: shift, velocity: velocity))
        }
    }

    /// An area that calls `draw` whenever it has to be drawn, and `resized` soon after its size has changed.
    static func canvas(
        resized: @escaping @MainActor () -> Void = {}, draw: @escaping @MainActor (CairoRenderer) -> Void = { _ in }
    ) -> Widget {
        let area = Widget(gtk_drawing_area_new())
        gtk_drawing_area_set_draw_func(
            area.c(),
            { _, context, _, _, data in
                guard let context else { return }
                Box<@MainActor (CairoRenderer) -> Void>.value(in: data)?(CairoRenderer(context: context))
            }, Box(draw).retained, release)
        area.on("resize") { _ in after(milliseconds: 0, resized) }
        return area
    }
}

/// Calls `step` from GTK's loop until it returns false. It may be called on any thread.
nonisolated func every(milliseconds: UInt32, _ step: @escaping @MainActor () -> Bool) {
    g_timeout_add_full(
        G_PRIORITY_DEFAULT, milliseconds,
        { data in
            guard let step = Box<@MainActor () -> Bool>.value(in: data) else { return 0 }
            return MainActor.assumeIsolated(step) ? 1 : 0
        }, Box(step).retained, release)
}

nonisolated func after(milliseconds: UInt32, _ action: @escaping @MainActor () -> Void) {
    every(milliseconds: milliseconds) {
        action()
        return false
    }
}

/// A number on its way to another. Starting again, or stopping, ends the run before.
final class Animation {
    private var run = 0

    func stop() { run += 1 }

    /// The last call of `step` has exactly `end`.
    func start(from start: CGFloat = 0, to end: CGFloat = 1, seconds: Double = 0.3, _ step: @escaping (CGFloat) -> Void)
    {
        stop()
        step(start)
        every(milliseconds: 16) { [self, run, began = Date()] in
            guard run == self.run else { return false }
            let left = max(0, 1 + began.timeIntervalSinceNow / seconds)
            step(end + (start - end) * pow(left, 3))
            return left > 0
        }
    }
}
