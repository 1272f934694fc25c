import CalDrawing
import Foundation
import Testing

struct LineChartTests {
    private static let greatest: Double = .greatestFiniteMagnitude
    private static let extremes: [Double] = [
        0, 1, -1, 0.1 + 0.2, 0.3, 1e16, 1e16 + 2, 1 + 3e-12, greatest, -greatest, greatest.nextDown,
        .leastNonzeroMagnitude, 1e-289, -1e-300, .nan, .infinity, -.infinity,
    ]

    @Test func pointsAreJoinedInOrderAtTheirPlaces() throws {
        let drawing = LineChart(points([(4, 10), (0, -10), (1, 0)]), title: "T", unit: "°C").drawing()
        #expect(drawing.strings(of: .xLabel) == ["0", "1", "2", "3", "4"])
        #expect(drawing.strings(of: .yLabel) == ["-10 °C", "-5 °C", "0 °C", "5 °C", "10 °C"])

        let dots = drawing.bounds(of: .chartPoint)
        try #require(dots.count == 3)
        #expect(dots.map { ($0.midY * 2).rounded() / 2 } == [545, 323.5, 102])
        #expect(abs((dots[1].midX - dots[0].midX) * 4 - (dots[2].midX - dots[0].midX)) < 1e-6)

        let horizontalAxis = drawing.bounds(of: .axis)[0]
        #expect(abs(horizontalAxis.midY - dots[1].midY) < 0.5)
    }

    @Test(
        arguments: [
            ([], "0 0.2 0.4 0.6 0.8 1.0"), ([0], "0 0.2 0.4 0.6 0.8 1.0"),
            ([5, 5], "0 1 2 3 4 5"), ([-3], "-3.0 -2.5 -2.0 -1.5 -1.0 -0.5 0"),
            ([0.1, 0.3], "0.10 0.15 0.20 0.25 0.30"), ([2010, 2014], "2010 2011 2012 2013 2014"),
            ([1e-9, 4e-9], "1e-9 1.5e-9 2e-9 2.5e-9 3e-9 3.5e-9 4e-9"),
            ([-greatest, greatest], "-2e308 -1e308 0 1e308 2e308"),
        ] as [([Double], String)])
    func axesHaveRoundNumbers(values: [Double], labels: String) {
        let drawing = LineChart(points(values.map { (0, $0) }), title: "T").drawing()
        #expect(drawing.strings(of: .yLabel).joined(separator: " ") == labels)
    }

    @Test func aMissingValueLeavesAGap() {
        let values: [(Double, Double)] = [(0, 1), (1, 2), (2, .nan), (3, 1), (4, .infinity), (5, 2), (.nan, 9), (6, 1)]
        let drawing = LineChart(points(values), title: "T").drawing()

        #expect(drawing.items(withRole: .chartLine).map(\.path?.elements.count) == [2, 2])
        #expect(drawing.count(of: .chartPoint) == 5)
        #expect(drawing.strings(of: .yLabel).last == "2.0")
    }

    @Test(arguments: extremes)
    func anyTwoValuesStayOnThePage(first: Double) {
        for second in Self.extremes {
            let drawing = LineChart(points([(first, second), (second, first)]), title: "T").drawing()
            let paper = CGRect(origin: .zero, size: drawing.size)
            let labels = drawing.strings(of: .yLabel)

            #expect(drawing.bounds(of: .chartPoint).allSatisfy(paper.contains))
            #expect((drawing.count(of: .chartPoint) == 2) == (first.isFinite && second.isFinite))
            #expect((2...9).contains(labels.count))
            #expect(Set(labels).count == labels.count)
        }
    }

    @Test(arguments: [false, true])
    func manyPointsAreThinnedAndKeepTheirPeaks(hasGaps: Bool) {
        var values = (0..<50_000).map { (Double($0), Double($0 % 7)) }
        if hasGaps {
            for index in stride(from: 0, to: values.count, by: 2) {
                values[index].1 = .nan
            }
        }
        values[12_345].1 = 100
        values[40_001].1 = -100

        let drawing = LineChart(points(values), title: "T").drawing()
        let lines = drawing.items(withRole: .chartLine).compactMap(\.path)
        #expect(lines.map(\.elements.count).reduce(0, +) < 6000)
        #expect(lines.compactMap(\.bounds?.minY).min() == 102)
        #expect(lines.compactMap(\.bounds?.maxY).max() == 545)
    }

    @Test func aMirroredChartGrowsToTheLeft() throws {
        let chart = LineChart(points([(0, 0), (1, 1)]), title: "T", isRightToLeft: true)
        let dots = chart.drawing().bounds(of: .chartPoint)

        try #require(dots.count == 2)
        #expect(dots[1].midX < dots[0].midX)
        #expect(dots[1].midY < dots[0].midY)
    }

    private func points(_ values: [(Double, Double)]) -> [CGPoint] {
        values.map { x, y in CGPoint(x: x, y: y) }
    }
}
