// yuletray's enclosure, for a laser cutter or a printer. Millimetres; the player sits at -y.
// No one has built it yet: hold your own parts against the holes before you cut.

/* [What to make] */
part = "assembly"; // [assembly, sheet, floor, body, shelf, lid, rim]
// Printed walls are one piece, and need no fingers.
printed = false;
camera = "3"; // [2, 3, 3-wide]
// The part of the floor that dice can lie on.
floor_width = 200;
floor_depth = 150;
rim_height = 35;

/* [Material] */
thickness = 3;
acrylic = 3;
// The width of the laser's cut.
kerf = 0.15;
// Between parts that lift out.
play = 0.4;

/* [Lights] */
// From the floor's underside to the strip's middle. At 60 the floor is lit twice as evenly as at 30.
strip_depth = 60;
strip_width = 10;
// How far the strip and its diffuser stand out from the wall.
strip_height = 6;

/* [Fittings] */
// Around the glass of a 0.96 inch OLED, whose board is taped behind it.
oled_window = [27, 16];
button_hole = 12.4;
// Headroom for the Pi and its plugs, under the shelf.
cellar = 45;

/* [Hidden] */
$fn = 32;
t = thickness;
floor_size = [floor_width, floor_depth];

// Name, degrees wide and high, nearest focus.
cameras = [["2", 62.2, 48.8, 100], ["3", 66, 41, 100], ["3-wide", 102, 67, 50]];
lens = [for (row = cameras) if (row[0] == str(camera)) row][0];
assert(!is_undef(lens), "camera must be 2, 3 or 3-wide");

// Half the view, for each millimetre of distance. The picture is cropped to 4:3.
across = min(tan(lens[1] / 2), tan(lens[2] / 2) * 4 / 3);
view = [across, across * 3 / 4];
// Lens to floor, with 5% to spare for a camera that sits askew.
distance = ceil(max(lens[3], 1.05 * floor_width / 2 / view.x, 1.05 * floor_depth / 2 / view.y));

// The floor is a mirror. At this depth it shows the camera all that is nearer the centre than this.
function mirrored(depth) = floor_size / 2 * (1 + depth / distance);
// The strip's lower edge is the one most in danger; 4 mm more covers the acrylic's upper face.
reach = mirrored(strip_depth + strip_width / 2);
inner = [for (half = reach) 2 * ceil(half + 4 + strip_height)];
outer = inner + [2 * t, 2 * t];

lens_z = t + cellar + t; // the lens is level with the shelf's top
height = lens_z + distance; // to the floor's underside
wall = height - t; // the deck lies on the walls
pane = floor_size + [2 * t, 2 * t];
collar = pane + [24, 24];
console_z = height - min(28, max(18, strip_depth - 22)); // the OLED's board, 27 high, must clear the strip
pi_at = [inner.x / 2 - 105, -20]; // a corner hole
assert(strip_depth + strip_width < distance, "the strips would be below the shelf");

echo(dimensions = [
    ["floor", floor_size], ["distance", distance], ["inner", inner], ["box", [outer.x, outer.y, height]],
    ["pane", pane], ["strip_depth", strip_depth], ["strip_width", strip_width],
    ["strip_from_centre", inner / 2 - [strip_height, strip_height]], ["floor_above_table", height + acrylic]
]);

// Flat parts

module rect(size) square(size, center = true);

// Cuts every other finger from an edge that runs along x. Its mate cuts the others.
module gaps(length, odd) {
    count = 2 * max(1, floor(length / 60)) + 1;
    if (!printed)
        for (n = [odd ? 1 : 0 : 2 : count - 1])
            translate([n * length / count - (n == 0 ? 1 : 0), -1])
                square([length / count + (n == 0 || n == count - 1 ? 1 : 0), t + 1]);
}

module upright_gaps(width, length, odd) {
    mirror([1, -1]) gaps(length, odd);
    translate([width, 0]) rotate(90) gaps(length, odd);
}

// The tabs that keep the deck in place, without glue.
module tabs(width, spare = 0)
    for (x = [0.25, 0.75]) translate([x * width - 10 - spare, 0]) square([20 + 2 * spare, t + spare]);

module wall_of(width, is_side) difference() {
    union() {
        square([width, wall]);
        translate([0, wall - 0.01]) tabs(width);
    }
    upright_gaps(width, wall, !is_side);
    gaps(width, true);
}

module front() difference() {
    wall_of(outer.x, false);
    translate([outer.x / 2, console_z]) {
        rect(oled_window);
        for (side = [-1, 1], n = [0, 1])
            translate([side * (oled_window.x / 2 + 22 + 22 * n), 0]) circle(d = button_hole);
    }
}

module back() wall_of(outer.x, false);

module side() difference() {
    wall_of(outer.y, true);
    for (x = [-3 : 3]) translate([outer.y / 2 + 10 * x - 1.5, t + 10]) square([3, cellar - 22]); // vents
    translate([5 * t, t + 4]) square([22, 14]); // for the power plug
}

// Puts its children along each edge of the base or the deck, with y pointing inward.
module along_edges() for (turn = [0, 180]) rotate(turn) {
    translate(-outer / 2) children(0);
    translate([outer.x, -outer.y] / 2) rotate(90) children(1);
}

module base() difference() {
    rect(outer);
    along_edges() { gaps(outer.x, false); gaps(outer.y, false); }
    // 58 x 23 for a Zero 2 W, and 58 x 49 for a Pi 3, 4 or 5.
    for (x = [0, 58], y = [0, 26, 49]) translate(pi_at + [x, y]) circle(d = 2.8);
}

// It hides the Pi, the wires and the ribbon from the mirror. The camera hangs beneath it.
module shelf() difference() {
    rect(inner - [2 * play, 2 * play]);
    rect([14, 14]);
    for (x = [-10.5, 10.5], y = [0, 12.5]) translate([x, y]) circle(d = 2.2);
    for (x = [-1, 1]) translate([x * inner.x, -inner.y] / 2) circle(d = 24); // for wires, and a finger
}

// Two of these, against the front and back walls, carry the shelf.
module bearer() square([inner.x - play, cellar]);

module deck() difference() {
    rect(outer);
    rect(floor_size);
    along_edges() {
        translate([0, -0.01]) tabs(outer.x, play / 2);
        translate([0, -0.01]) tabs(outer.y, play / 2);
    }
}

// Two of these, glued on the deck, hold the pane and the rim.
module ring() difference() {
    rect(collar);
    rect(pane + [2 * play, 2 * play]);
}

module rim_wall(width, is_side) difference() {
    square([width, rim_height]);
    upright_gaps(width, rim_height, !is_side);
}

// Put together

module flat(z, high = t) translate([0, 0, z]) linear_extrude(high) children();
module facing(y, width) translate([-width / 2, y + t, 0]) rotate([90, 0, 0]) linear_extrude(t) children();

module body(open = false) {
    flat(0) base();
    facing(-outer.y / 2, outer.x) front();
    facing(inner.y / 2, outer.x) back();
    for (turn = open ? [-90] : [-90, 90]) rotate(turn) facing(-outer.x / 2, outer.y) side();
    for (y = [-inner.y / 2, inner.y / 2 - t])
        translate([0, 0, t]) facing(y, inner.x - play) bearer();
}

module lid() {
    flat(0) deck();
    flat(t, 2 * t) ring();
}

module rim() for (turn = [0, 180]) rotate(turn) {
    facing(-pane.y / 2, pane.x) rim_wall(pane.x, false);
    rotate(90) facing(-pane.x / 2, pane.y) rim_wall(pane.y, true);
}

module strips() flat(height - strip_depth - strip_width / 2, strip_width) difference() {
    rect(inner - [0.1, 0.1]);
    rect(inner - [2 * strip_height, 2 * strip_height]);
}

// With one side off and the top lifted, to show the inside. The real inside is black.
module assembly(lift = 30) {
    color("#8d949c") body(open = true);
    color("#40454b") flat(t + cellar) shelf();
    color("#fff2a8") strips();
    color("#2e9e58") translate([pi_at.x - 3.5, pi_at.y - 3.5, t + 5]) cube([85, 56, 2]);
    color("#2e9e58") translate([-12.5, -9.5, t + cellar - 6]) cube([25, 24, 2]);
    color("#111111") translate([0, 0, lens_z - 8]) cylinder(d = 9, h = 8.5);
    translate([0, -outer.y / 2 + 1, console_z]) {
        color("#0b2a3d") cube([oled_window.x, 1, oled_window.y], center = true);
        for (side = [-1, 1], n = [0, 1])
            translate([side * (oled_window.x / 2 + 22 + 22 * n), 0, 0]) rotate([90, 0, 0])
                color("#c62f2f") cylinder(d = button_hole, h = 5);
    }
    color("#8d949c") translate([0, 0, wall + lift]) lid();
    color("#b5372f") translate([0, 0, height + 3 * lift]) rim();
    color("#bfe6ff", 0.45) flat(height + 2 * lift, acrylic) rect(pane);
    color("#62b4ff", 0.25) translate([0, 0, lens_z]) linear_extrude(distance, scale = 100) rect(floor_size / 100);
}

// Every opaque part, laid out for cutting.
module sheet(gap = 4) offset(delta = kerf / 2) {
    x = outer.x + gap;
    y = height + gap;
    row = max(outer.y, collar.y) + gap;
    front();
    translate([x, 0]) back();
    for (n = [0, 1]) translate([2 * x + n * (outer.y + gap), 0]) side();
    translate([0, y] + outer / 2) {
        base();
        translate([x, 0]) shelf();
        translate([2 * x, 0]) deck();
    }
    for (n = [0, 1]) {
        translate([n * (collar.x + gap), y + row] + collar / 2) ring();
        translate([2 * (collar.x + gap), y + row]) {
            translate([0, n * (cellar + gap)]) bearer();
            translate([0, 2 * (cellar + gap) + n * (rim_height + gap)]) {
                rim_wall(pane.x, false);
                translate([pane.x + gap, 0]) rim_wall(pane.y, true);
            }
        }
    }
}

if (part == "assembly") assembly();
if (part == "sheet") sheet();
if (part == "floor") offset(delta = kerf / 2) square(pane);
if (part == "body") body();
if (part == "shelf") flat(0) shelf();
if (part == "lid") lid();
if (part == "rim") rim();
