import CalPickers
import CalSupport

/// Lets keys and the mouse turn a picker's wheels.
package struct WheelScreen<Picker: WheelSet>: InteractiveScreen {
    /// Digits are applied to the picker as it was before them, so that the 2 of 2016 does not lose 29 February.
    private struct Typing {
        let base: Picker
        var digits: String = ""
    }

    package var size: TerminalSize = .standard
    package private(set) var isFinished: Bool = false
    package let isAnimating: Bool = false
    /// What was accepted.
    package private(set) var choice: Picker?

    private var picker: Picker
    private var focus: Int = 0
    private var typing: Typing?
    private let caption: (Picker) -> String
    private let objection: (Picker) -> String?

    /// A value cannot be accepted while there is an `objection` to it.
    package init(
        _ picker: Picker, caption: @escaping (Picker) -> String, objection: @escaping (Picker) -> String? = { _ in nil }
    ) {
        (self.picker, self.caption, self.objection) = (picker, caption, objection)
    }

    package var lines: [Line] {
        [Line(" " + caption(picker), .bold), Line(" " + (objection(picker) ?? ""))] + view.lines + [
            Line(), Line(" ←→ wheel  ↑↓ or digits turn  Enter accept  Esc cancel", .dim),
        ]
    }

    package func advance() {}

    package mutating func handle(_ key: Key, isRepeat: Bool) {
        let typed = typing
        typing = nil
        switch key {
        case .left, .backTab, .character("h"): focus = previousWheel ?? focus
        case .right, .tab, .character("l"): focus = nextWheel ?? focus
        case .up, .character("k"): picker.step(wheel: focus, forward: false)
        case .down, .character("j"): picker.step(wheel: focus, forward: true)
        case .wheel(let step, let column, _):
            focus = view.wheel(atColumn: column) ?? focus
            picker.step(wheel: focus, forward: step > 0)
        case .click(let column, let row): click(column: column, distance: row - 2 - view.reach)
        case .character(let digit) where digit.isASCII && digit.isNumber: type(digit, after: typed)
        case .backspace:
            guard let typed else { return }
            picker = typed.base
            for digit in typed.digits.dropLast() { type(digit, after: typing) }
        case .enter where objection(picker) == nil: (choice, isFinished) = (picker, true)
        case .escape, .character("q"): isFinished = true
        default: break
        }
    }

    private var view: WheelsView {
        WheelsView(picker: picker, focus: focus, reach: ((size.rows - 5) / 2).clamped(to: 0...3))
    }

    private var previousWheel: Int? { picker.turningWheels.last { $0 < focus } }
    private var nextWheel: Int? { picker.turningWheels.first { $0 > focus } }

    private mutating func click(column: Int, distance: Int) {
        guard abs(distance) <= view.reach, let wheel = view.wheel(atColumn: column) else { return }
        focus = wheel
        picker.settle(wheel: wheel, onRow: picker.wheels[wheel].row + distance)
    }

    private mutating func type(_ digit: Character, after typed: Typing?) {
        var entry = typed ?? Typing(base: picker)
        if isComplete(entry.digits) { (focus, entry) = (nextWheel ?? focus, Typing(base: picker)) }
        entry.digits.append(digit)
        typing = entry
        guard let number = Int(entry.digits), let row = entry.base.row(forTyped: number, inWheel: focus) else { return }
        picker = entry.base
        picker.settle(wheel: focus, onRow: row)
    }

    /// Whether no further digit could belong to the number, and so starts the next wheel.
    private func isComplete(_ digits: String) -> Bool {
        guard let number = Int(digits) else { return false }
        func takes(_ number: Int) -> Bool { picker.row(forTyped: number, inWheel: focus) != nil }
        let width = [10_000, 1000, 10].first(where: takes).map { String($0).count } ?? 1
        return digits.count >= width || (number > 0 && !takes(number * 10))
    }
}
