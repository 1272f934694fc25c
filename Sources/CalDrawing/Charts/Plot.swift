import Foundation

/// The axes and the line that all charts have. An `x` counts from the side where lines of text begin.
struct Plot {
    /// The evenly spaced lines across a chart.
    struct Levels {
        /// At least two, from the bottom.
        let labels: [String]
        let role: DrawingRole
        /// The index of the one that is the axis, to which the area reaches.
        let base: Int
    }

    /// Up to this many values each have a dot.
    static let maxDots = 45
    static let labelSize: CGFloat = 9
    static let labelGap: CGFloat = 6
    /// The room around the axes, for their labels.
    private static let labelRoom = CGSize(width: 28, height: 22)
    private static let tickLength: CGFloat = 4
    private static let dotRadius: CGFloat = 2.8

    /// The area between the axes.
    let frame: CGRect

    /// `sideRoom` is what the labels need to the left and the right of the axes.
    init(in area: CGRect, sideRoom: CGFloat = 0) {
        frame = area.insetBy(dx: max(sideRoom, Self.labelRoom.width), dy: Self.labelRoom.height)
    }

    /// Draws each run of points as a line. A run of one is always a dot.
    func draw(_ runs: [[CGPoint]], over levels: Levels, withDots: Bool, on page: inout Page) {
        let lines = runs.filter { $0.count > 1 }
        var lineWidth: CGFloat = 0.8
        if withDots {
            lineWidth = 1.8
        }

        // The area lies below the levels, so that they can be followed across it.
        for line in lines {
            drawArea(between: line, and: frame.minY + y(ofLevel: levels.base, in: levels), on: &page)
        }
        draw(levels, on: &page)
        for line in lines {
            page.stroke(.chartLine, DrawingPath(through: line), page.theme.accent, width: lineWidth)
        }

        for run in runs where withDots || run.count == 1 {
            for point in run {
                page.fill(.chartPoint, DrawingPath(circleAt: point, radius: Self.dotRadius), page.theme.accent)
            }
        }
    }

    func drawTick(x: CGFloat, on page: inout Page) {
        let foot = page.point(in: frame, x: x, y: frame.height)
        let tick = page.pixels.verticalHairline(x: foot.x, from: foot.y, to: foot.y + Self.tickLength)
        page.stroke(.tick, tick, page.theme.softInk)
    }

    /// A label centred under `x`, and cut to `width`.
    func writeBelow(_ label: String, as role: DrawingRole, x: CGFloat, width: CGFloat, on page: inout Page) {
        let position = page.point(in: frame, x: x, y: frame.height + 16)
        let text = DrawingText(label, at: position, size: Self.labelSize, color: page.theme.softInk, anchor: .center)
        page.write(role, text.fitted(toWidth: width))
    }

    private func y(ofLevel index: Int, in levels: Levels) -> CGFloat {
        frame.height * (1 - CGFloat(index) / CGFloat(levels.labels.count - 1))
    }

    private func draw(_ levels: Levels, on page: inout Page) {
        for (index, label) in levels.labels.enumerated() {
            let y = y(ofLevel: index, in: levels)
            let line = page.pixels.horizontalHairline(y: frame.minY + y, from: frame.minX, to: frame.maxX)
            if index == levels.base {
                page.stroke(.axis, line, page.theme.softInk)
            } else {
                page.stroke(.gridLine, line, page.theme.rule)
            }

            let position = page.point(in: frame, x: -Self.labelGap, y: y + 3)
            let text = DrawingText(
                label, at: position, size: Self.labelSize, color: page.theme.softInk, anchor: page.trailing)
            page.write(levels.role, text)
        }

        let leadingEdge = page.point(in: frame, x: 0, y: 0).x
        let axis = page.pixels.verticalHairline(x: leadingEdge, from: frame.minY, to: frame.maxY)
        page.stroke(.axis, axis, page.theme.softInk)
    }

    private func drawArea(between points: [CGPoint], and baseY: CGFloat, on page: inout Page) {
        let lastFoot = CGPoint(x: points[points.count - 1].x, y: baseY)
        let firstFoot = CGPoint(x: points[0].x, y: baseY)
        let outline = DrawingPath(through: points + [lastFoot, firstFoot], isClosed: true)

        let theme = page.theme
        let fade = DisplayList.Paint.gradient(
            from: theme.wash(theme.accent, strength: 0.34),
            to: theme.wash(theme.accent, strength: 0.08),
            start: frame.origin,
            end: CGPoint(x: frame.minX, y: frame.maxY))
        page.add(.chartArea, .fill(outline, fade))
    }
}
