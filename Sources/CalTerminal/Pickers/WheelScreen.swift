import CalPickers
import CalSupport

/// Lets keys and the mouse turn a picker's wheels.
package struct WheelScreen<Picker: WheelSet>: InteractiveScreen {
    /// Digits are applied to the picker as it was before them, so that the 2 of 2016 does not lose 29 February.
    private struct Typing {
        let base: Picker
        var digits = ""
    }

    /// The caption and the objection.
    private static var rowsAbove: Int { 2 }
    /// A gap and the keys.
    private static var rowsBelow: Int { 2 }
    private static var maxReach: Int { 3 }

    package var size: TerminalSize = .standard
    package private(set) var isFinished = false
    /// What was accepted.
    package private(set) var choice: Picker?

    private var picker: Picker
    private var focus = 0
    private var typing: Typing?
    private let caption: (Picker) -> String
    private let objection: (Picker) -> String?

    /// A value cannot be accepted while there is an `objection` to it.
    package init(
        _ picker: Picker, caption: @escaping (Picker) -> String, objection: @escaping (Picker) -> String? = { _ in nil }
    ) {
        self.picker = picker
        self.caption = caption
        self.objection = objection
    }

    package var lines: [Line] {
        let above = [Line(" " + caption(picker), .bold), Line(" " + (objection(picker) ?? ""))]
        let below = [Line(), Line(" ←→ wheel  ↑↓ or digits turn  Enter accept  Esc cancel", .dim)]
        return above + view.lines + below
    }

    package mutating func handle(_ key: Key, isRepeat: Bool) {
        // Any key but a digit or Backspace ends the number that is being typed.
        let typed = typing
        typing = nil

        switch key {
        case .left, .wordLeft, .character("h"):
            focus = wheelAfterFocus(in: picker.displayOrder.reversed()) ?? focus
        case .right, .wordRight, .character("l"):
            focus = wheelAfterFocus(in: picker.displayOrder) ?? focus
        case .backTab:
            focus = previousWheel ?? focus
        case .tab:
            focus = nextWheel ?? focus
        case .up, .character("k"):
            picker.step(wheel: focus, forward: false)
        case .down, .character("j"):
            picker.step(wheel: focus, forward: true)
        case .wheel(let step, let column, _):
            focus = view.wheel(atColumn: column) ?? focus
            picker.step(wheel: focus, forward: step > 0)
        case .click(let column, let row):
            click(column: column, row: row)
        case .character(let digit) where digit.isASCII && digit.isNumber:
            type(digit, after: typed)
        case .backspace:
            dropLastDigit(of: typed)
        case .enter where objection(picker) == nil:
            choice = picker
            isFinished = true
        case .escape, .character("q"):
            isFinished = true
        default:
            break
        }
    }

    private var view: WheelsView {
        let rowsAroundSelection = size.rows - Self.rowsAbove - Self.rowsBelow - 1
        let reach = (rowsAroundSelection / 2).clamped(to: 0...Self.maxReach)
        return WheelsView(picker: picker, focus: focus, reach: reach)
    }

    private var previousWheel: Int? { picker.turningWheels.last { $0 < focus } }
    private var nextWheel: Int? { picker.turningWheels.first { $0 > focus } }

    private func wheelAfterFocus(in order: [Int]) -> Int? {
        let fromFocus = order.drop { $0 != focus }
        return fromFocus.dropFirst().first(where: picker.turns(wheel:))
    }

    private mutating func click(column: Int, row: Int) {
        let rowOfSelection = Self.rowsAbove + view.reach
        let distance = row - rowOfSelection
        guard abs(distance) <= view.reach, let wheel = view.wheel(atColumn: column) else { return }

        focus = wheel
        picker.settle(wheel: wheel, onRow: picker.wheels[wheel].row + distance)
    }

    private mutating func type(_ digit: Character, after typed: Typing?) {
        var entry = typed ?? Typing(base: picker)
        if isComplete(entry.digits) {
            focus = nextWheel ?? focus
            entry = Typing(base: picker)
        }
        entry.digits.append(digit)
        typing = entry

        guard let number = Int(entry.digits), let row = entry.base.row(forTyped: number, inWheel: focus) else { return }
        picker = entry.base
        picker.settle(wheel: focus, onRow: row)
    }

    /// Goes back to before the number, and types all of it again but its last digit.
    private mutating func dropLastDigit(of typed: Typing?) {
        guard let typed else { return }

        picker = typed.base
        for digit in typed.digits.dropLast() {
            type(digit, after: typing)
        }
    }

    /// Whether no further digit could belong to the number, and so starts the next wheel.
    private func isComplete(_ digits: String) -> Bool {
        guard let number = Int(digits) else { return false }

        let wouldGrowTooLarge = number > 0 && !focusedWheelTakes(number * 10)
        return digits.count >= maxDigits || wouldGrowTooLarge
    }

    /// How long a number of the focused wheel can be, found by trying the least of each length that wheels have.
    private var maxDigits: Int {
        [10_000, 1000, 10].first(where: focusedWheelTakes).map { String($0).count } ?? 1
    }

    private func focusedWheelTakes(_ number: Int) -> Bool {
        picker.row(forTyped: number, inWheel: focus) != nil
    }
}

/// Wheels as text. Its marks need no colour: the focus is `[28]`, and a row that is not valid `(30)`.
private struct WheelsView {
    private static let margin = 1
    private static let gap = 1
    /// A mark on each side of a title.
    private static let marksWidth = 2
    // How many rows on each side of the selected one are measured for a wheel's width.
    private static let measuredReach = 7
    private static let measuredCyclicReach = 15

    let picker: any WheelSet
    let focus: Int
    /// How many rows show on each side of the selected one.
    let reach: Int

    var lines: [Line] {
        let widths = widths
        return (-reach...reach).map { distance in
            let cells = picker.displayOrder.map { wheel in
                cell(wheel: wheel, distance: distance, width: widths[wheel])
            }
            return cells.concatenated().indented(by: Self.margin)
        }
    }

    /// `nil` on a separator, and beyond the wheels.
    func wheel(atColumn column: Int) -> Int? {
        let widths = widths
        var left = Self.margin
        for wheel in picker.displayOrder {
            let width = widths[wheel]
            if picker.turns(wheel: wheel), (left..<left + width).contains(column) {
                return wheel
            }
            left += width
        }
        return nil
    }

    private var widths: [Int] { picker.wheels.indices.map(width(ofWheel:)) }

    /// Rows out of sight count too, so that columns keep still while a wheel turns.
    private func width(ofWheel index: Int) -> Int {
        let wheel = picker.wheels[index]
        let measured = wheel.isCyclic ? Self.measuredCyclicReach : Self.measuredReach

        let titleWidths = (-measured...measured).map { distance in
            Line(picker.title(ofRow: wheel.row + distance, inWheel: index)).columns
        }
        let widest = titleWidths.max() ?? 0

        return picker.turns(wheel: index) ? widest + Self.marksWidth + Self.gap : widest + Self.gap
    }

    private func cell(wheel: Int, distance: Int, width: Int) -> Line {
        let row = picker.wheels[wheel].row + distance
        let title = picker.title(ofRow: row, inWheel: wheel)
        guard picker.turns(wheel: wheel), !title.isEmpty else { return Line(title).fitted(to: width) }

        let isSelected = distance == 0
        let marked: Line
        if isSelected, wheel == focus {
            marked = Line("[\(title)]", .highlighted)
        } else if isSelected {
            marked = Line(" \(title) ", Style(isBold: true, isUnderlined: true))
        } else if picker.isValid(row: row, inWheel: wheel) {
            marked = Line(" \(title) ")
        } else {
            marked = Line("(\(title))", .dim)
        }
        return marked.rightAligned(in: width - Self.gap) + .blank(Self.gap)
    }
}

extension WheelSet {
    /// The indices of the wheels that are not separators.
    fileprivate var turningWheels: [Int] { wheels.indices.filter(turns(wheel:)) }

    /// False for a separator, which has one row.
    fileprivate func turns(wheel: Int) -> Bool {
        wheels[wheel].rowCount > 1
    }
}
