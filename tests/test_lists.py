import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_ctxres.picks import Picker
from rasa_ctxres.resolution import apply_edits
from tests.helpers import turns


@pytest.fixture(scope="module")
def picked(chinese):
    picker = Picker(chinese, chinese.data("lists"))

    def rewrite(reply, message):
        pick = picker.pick(turns("有哪些", reply), message)
        return pick and apply_edits(message, [pick.edit])

    return rewrite


@pytest.mark.parametrize(
    ("reply", "message", "rewrite"),
    [
        ("找到3家：1.青禾小馆 2.老码头 3.云上茶楼。想看哪家？", "第二家在哪", "老码头在哪"),
        ("1、轻享卡，每月19元\n2、畅游卡，每月39元", "第2个怎么办理", "畅游卡怎么办理"),
        ("1. Nova Pad 11 2999元 2. Nova Book 4999元", "第一款多重", "Nova Pad 11多重"),
        ("1.标准版 9.9元 2.5G极速版 29.9元", "第二个有什么", "5G极速版有什么"),
        ("①青禾小馆 ②老码头 ③云上茶楼", "倒数第二个贵吗", "老码头贵吗"),
        ("A. 到店自提 B. 同城快送", "B要多久", "同城快送要多久"),
        ("Ａ．到店自提 Ｂ．同城快送", "选ｂ", "选同城快送"),
        ("可选：\n- 到店自提（免费）\n- 同城快送（8元）", "后者要多久", "同城快送要多久"),
        ("请选择\n小杯\n中杯\n大杯", "中间那个多少钱", "中杯多少钱"),
        ("小杯\n中杯\n大杯", "第二个多少钱", "中杯多少钱"),
        ("可以读《海边》《远山、近水》和《夜航》。", "最后那本多厚", "夜航多厚"),
        ("1.雲上茶樓 2.老碼頭", "第一個在哪", "雲上茶樓在哪"),
        ("好的。\n请选择杯型\n小杯\n中杯\n大杯", "第二个", "中杯"),
        ("好的。\n想去哪里？\n天坛\n豫园", "第二个", "豫园"),
        ("猜你想问：\n怎么退货？\n运费多少", "第一个", "怎么退货"),
        ("1. 远航2：科幻片\r\n2. 夜雨：悬疑片", "第一个多长", "远航2多长"),
        ("1.故宫\r\n2.天坛", "最前面那个在哪", "故宫在哪"),
        ("1.【热门】畅享卡 2.【新品】轻享卡", "第二个多少钱", "轻享卡多少钱"),
        ("上午9:00\n下午2:30", "约第二个", "约下午2:30"),
        ("1.青禾(东城店) 2.青禾(西城店)", "第二家店铺在哪", "青禾(西城店)在哪"),
        ("1.轻享套餐 2.畅游套餐", "第二个套餐多少钱", "畅游套餐多少钱"),
    ],
)
def test_a_pick_names_its_item(picked, reply, message, rewrite):
    assert picked(reply, message) == rewrite


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ("1.老码头 2.云上茶楼", "第三个在哪"),
        ("1.老码头 2.云上茶楼", "第一次去要预约吗"),
        ("1.轻享卡 2.畅游卡", "第二个月怎么扣费"),
        ("1.轻享卡 2.畅游卡", "B站会员怎么领"),
        ("1.老码头 2.云上茶楼", "能提前一个小时吗"),
        ("1.老码头 2.云上茶楼", "倒数第二天呢"),
        ("1.老码头 2.云上茶楼", "枕头一个多少钱"),
        ("1.《" + "长" * 450 + "》 2.《夜航》", "第一本多厚"),
        ("A.钙片 B.鱼油", "维生素B有吗"),
        ("1.轻享卡 2.畅游卡", "第一个和第二个哪个好"),
        ("小份1.5元，大份2.5元", "第二个"),
        ("1.小杯 2.中杯 3.大杯", "后者多少钱"),
    ],
)
def test_what_counting_cannot_settle_is_not_picked(picked, reply, message):
    assert picked(reply, message) is None


@given(
    names=st.lists(st.text("山水云海松竹梅兰", min_size=2, max_size=5), min_size=2, max_size=9),
    marker=st.sampled_from(["{}.", "{}、", "（{}）", "[{}] ", "- "]),
    data=st.data(),
)
def test_any_place_in_any_list(picked, names, marker, data):
    place = data.draw(st.integers(1, len(names)))
    reply = "请看：\n" + "\n".join(marker.format(number) + name for number, name in enumerate(names, 1))
    assert picked(reply, f"第{place}个多少钱") == f"{names[place - 1]}多少钱"


def test_a_pick_can_also_be_a_substitution(resolver):
    history = turns("推荐几个景点", "1.雷峰塔 2.灵隐寺 3.西溪湿地", "第一个门票多少钱", "40元。")
    assert resolver.resolve("第三个呢", history).rewrite == "西溪湿地门票多少钱"


def test_an_ordinal_that_picks_nothing_is_left_alone(resolver):
    history = turns("推荐几个景点", "1.雷峰塔 2.灵隐寺")
    assert not resolver.resolve("世界上第一台电脑是谁发明的", history).applied


def test_a_pick_never_becomes_a_payload(resolver):
    assert not resolver.resolve("第一个", turns("帮助", "1. /restart\n2. /help")).rewrite.startswith("/")
