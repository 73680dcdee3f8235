use super::{Paper, Style};
use crate::report::svg::Picture;

fn texts(page: &str) -> Vec<String> {
    let page = roxmltree::Document::parse(page).unwrap();
    let texts = page.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap().to_owned()).collect()
}

#[test]
fn wrapping_loses_nothing_and_every_line_fits() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let letters = ['i', 'W', '漢', 'é', '<', 'a', 'b', ' ', ' ', '\n'];
        let letters = &letters[..random.usize(1..=letters.len())];
        let text: String =
            (0..random.usize(..300)).map(|_| *random.choice(letters).unwrap()).collect();
        let style = random.choice([Style::Title, Style::Body, Style::Fixed]).unwrap();
        let lines = style.wrap(&text, 200);
        assert!(lines.iter().all(|line| style.line(line).width <= 200), "{text:?}");
        let ink = |text: &str| text.split_whitespace().collect::<String>();
        assert_eq!(ink(&lines.concat()), ink(&text));
    }
}

#[test]
fn a_heading_stays_with_its_picture_and_no_page_grows() {
    let mut paper = Paper::default();
    for number in 1..=12 {
        paper.text(Style::Heading, &format!("heading {number}"));
        let mut picture = Picture::new(number * 150, number * number * 20, "");
        picture.text((0, 0), 10, "", &format!("picture {number}"));
        paper.pictures([picture]);
    }
    for page in paper.pages("footer") {
        assert!(page.contains(r#"viewBox="0 0 794 1123""#));
        let with = |word| texts(&page).iter().filter(|it| it.starts_with(word)).count();
        assert!(with("heading") > 0 && with("heading") == with("picture"));
    }
}

#[test]
fn a_break_starts_a_page_and_leaves_none_empty() {
    let mut paper = Paper::default();
    for word in ["one", "two"] {
        paper.page_break();
        paper.text(Style::Strong, word);
        paper.page_break();
    }
    let pages: Vec<_> = paper.pages("f").iter().map(|page| texts(page)).collect();
    assert_eq!(pages, [["one", "f", "1 / 2"], ["two", "f", "2 / 2"]]);
}
