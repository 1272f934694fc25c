import Foundation

/// A line that is given from side to side, and keeps no more points than can be told apart.
struct ChartLine {
    /// Of the points within so narrow a strip, the first, the last, the highest and the lowest are kept.
    private static let stripWidth: CGFloat = 0.5

    private var finishedRuns: [[CGPoint]] = []
    private var run: [CGPoint] = []
    private var strip: [CGPoint] = []
    private var followsGap: Bool = false

    /// The parts between the gaps.
    var runs: [[CGPoint]] {
        guard !strip.isEmpty else { return [] }
        return finishedRuns + [run + outlineOfStrip]
    }

    /// A gap inside one strip is too narrow to see, and is closed.
    mutating func addGap() {
        followsGap = true
    }

    mutating func add(_ point: CGPoint) {
        if let first = strip.first, abs(point.x - first.x) >= Self.stripWidth {
            run += outlineOfStrip
            strip = []
            if followsGap {
                finishedRuns.append(run)
                run = []
            }
        }

        strip.append(point)
        followsGap = false
    }

    private var outlineOfStrip: [CGPoint] {
        let highest = strip.indices.min { strip[$0].y < strip[$1].y } ?? 0
        let lowest = strip.indices.max { strip[$0].y < strip[$1].y } ?? 0
        let kept: Set<Int> = [0, highest, lowest, strip.count - 1]
        return kept.sorted().map { strip[$0] }
    }
}
