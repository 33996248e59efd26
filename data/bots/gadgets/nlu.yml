version: "3.1"

nlu:
- intent: greet
  examples: |
    - 你好
    - 您好
    - 在吗
    - hi
    - 哈喽
    - 早上好
    - 有人在吗
    - 下午好呀
    - 嗨，小鲸
    - 晚上好
    - 你好，想咨询点事
    - hello
    - 在不在
    - 打扰一下
    - 客服你好

- intent: thanks_bye
  examples: |
    - 谢谢
    - 好的谢谢
    - 再见
    - 拜拜
    - 没别的问题了
    - 多谢解答
    - 辛苦了
    - 明白了，感谢
    - 先这样吧
    - 问题解决了
    - 谢啦
    - 好的我知道了
    - 下次再聊
    - 非常感谢你的帮助
    - 没事了，88

- intent: human_agent
  examples: |
    - 转人工
    - 人工客服
    - 我要找真人
    - 帮我接人工
    - 不想跟机器人聊
    - 有没有人工服务
    - 请转接客服专员
    - 叫你们主管来
    - 人工在哪里
    - 我要投诉，找个人来
    - 客服电话是多少
    - 能让工作人员联系我吗
    - 你听不懂，换人
    - 怎么联系人工坐席
    - 给我安排专人处理

- intent: track_order
  examples: |
    - 我的订单到哪了
    - 查物流
    - 什么时候发货
    - 快递单号是多少
    - 帮我查一下订单状态
    - 下单三天了还没发
    - 包裹今天能到吗
    - 物流一直不更新
    - 你们发什么快递
    - 催一下发货
    - 显示签收了但我没收到
    - 我想看配送进度
    - 昨天买的东西寄出了吗
    - 订单预计几号送达
    - 快递怎么还没来

- intent: ask_invoice
  examples: |
    - 怎么开发票
    - 我要开票
    - 可以开专票吗
    - 电子发票在哪下载
    - 发票抬头写错了
    - 能补开发票吗
    - 发票多久能开好
    - 请把发票发到我邮箱
    - 开公司抬头需要什么资料
    - 有纸质发票吗
    - 发票丢了怎么办
    - 税号填错了能重开吗
    - 几个订单能合开一张票吗
    - 我没收到发票
    - 报销要发票，在哪申请

- intent: ask_price
  examples: |
    - [Tavi Beam X1](device)多少钱
    - [焕新365](plan)一年多少钱
    - 请问[轻一点](device)的售价是多少
    - [栖木 AX60](device)现在什么价格
    - [云仓2T](plan)怎么收费
    - [云雀环6](device)最近有优惠吗
    - 想了解一下[一家子](plan)的价格
    - [这边亮](device)贵不贵
    - 买一台[不晚](device)要花多少
    - [那年今日卡](plan)月费是多少
    - [暖墩墩](device)双十一会降价吗
    - 学生买[Nimbo Air 2](device)有折扣吗
    - [我的小片场](plan)续费什么价
    - 给我报一下[它它乐](device)的价
    - [小满 Pro](device)到手价多少
    - [Fit Go Prime](plan)包年划算还是包月划算
    - [门小将 K2](device)可以分期付款吗
    - [碎碎平安](plan)首月有特价吗
    - 官网上[小满手机](device)卖多少
    - [黑卡](plan)的年费是多少
    - [学霸通](plan)月费是多少
    - 给我报一下[扫地僧 S9 Max](device)的价
    - [Brio Care Plus](plan)怎么收费
    - 买一台[墨舟7](device)要花多少
    - [云仓200G](plan)一年多少钱
    - [守夜人30](plan)首月有特价吗
    - [岚鲸黑卡](plan)包年划算还是包月划算
    - [Orlo Watch 4](device)到手价多少
    - 请问[半糖 Buds](device)的售价是多少

- intent: ask_spec
  examples: |
    - [云雀环6](device)有哪些颜色
    - [半糖 Buds](device)续航多久
    - [Orlo Watch 4](device)的参数发我看看
    - [墨舟7](device)防水吗
    - [不晚](device)有多重
    - 请问[暖墩墩](device)的尺寸是多少
    - [小满 Pro](device)电池容量多大
    - [栖木 AX60](device)是什么材质的
    - [Nimbo Air 2](device)充满电要多长时间
    - 介绍一下[听涛 3](device)的配置
    - [墨舟7](device)功率多大
    - [云雀环6](device)用的什么充电接口
    - [Nimbo Air](device)包装里有哪些配件
    - [Nimbo Air 2](device)能连5G频段的WiFi吗
    - [Orlo Watch 4](device)的蓝牙版本是多少
    - [Kivo Pad 11](device)的内存有多大
    - [Tavi Beam X1](device)分辨率多少
    - [一口气](device)适用多大面积
    - [扫地僧](device)工作噪音大不大
    - [奥洛手表](device)的屏幕多大
    - [鲸眸 C5](device)有哪些颜色
    - [扫地僧 S9 Max](device)功率多大
    - [Kivo Pad 11](device)续航多久
    - [听涛 3](device)充满电要多长时间
    - 介绍一下[这边亮](device)的配置
    - 请问[门小将 K2](device)的尺寸是多少
    - [它它乐](device)能连5G频段的WiFi吗
    - [Nimbo Air](device)用的什么充电接口
    - [一口气](device)有多重

- intent: check_stock
  examples: |
    - [Tavi Beam X1](device)有货吗
    - [九号仓](store)有[一口气](device)的现货吗
    - [墨舟7](device)什么时候补货
    - [听涛 3](device)是不是卖完了
    - 查一下[半糖 Buds](device)的库存
    - [门小将 K2](device)在[鲸屋 No.5](store)能买到吗
    - 现在还能买到[云雀环6](device)吗
    - [Orlo Watch 4](device)缺货到什么时候
    - 我想去[Halo Lab](store)提一台[不晚](device)，有吗
    - [Kivo Pad 11](device)需要预订吗
    - 白色的[Nimbo Air](device)还有没有
    - [鲸眸 C5](device)到货了通知我
    - [老地方服务站](store)还剩几台[轻一点](device)
    - [暖墩墩](device)怎么一直显示无货
    - 请问[这边亮](device)是现货还是预售
    - [Nimbo Air 2](device)下一批几号到
    - [扫地僧 S9 Max](device)停产了吗
    - 官网[栖木 AX60](device)库存充足吗
    - [望江荟](store)的[它它乐](device)到货没有
    - 哪里还有[小满 Pro](device)卖
    - [Orlo Watch 4](device)有货吗
    - [栖木 AX60](device)下一批几号到
    - [门小将 K2](device)在[栖霞里店](store)能买到吗
    - 我想去[慢半拍体验馆](store)提一台[不晚](device)，有吗
    - [一口气](device)需要预订吗
    - 哪里还有[它它乐](device)卖
    - [鲸眸 C5](device)什么时候补货
    - 现在还能买到[扫地僧 S9 Max](device)吗
    - [墨舟7](device)停产了吗

- intent: ask_warranty
  examples: |
    - [墨舟7](device)保修多久
    - [它它乐](device)的保修政策是什么
    - [Orlo Watch 4](device)进水了在保修范围内吗
    - 怎么查[轻一点](device)的保修期
    - [Orlo Watch 4](device)的电池保修吗
    - 我的[半糖 Buds](device)过保了没有
    - [Nimbo Air 2](device)是全国联保吗
    - [云雀环6](device)人为损坏给保吗
    - 没有发票[听涛 3](device)能保修吗
    - [这边亮](device)质保几年
    - 二手的[暖墩墩](device)还有保修吗
    - [门小将 K2](device)的保修从哪天开始算
    - [扫地僧 S9 Max](device)可以延长保修吗
    - [鲸眸 C5](device)的配件保不保
    - 自己拆过[一口气](device)会影响保修吗
    - 海外买的[Tavi Beam X1](device)国内保吗
    - 请问[Kivo Pad 11](device)三包期多长
    - [不晚](device)换新以后保修重新计算吗
    - [Nimbo Air](device)保修需要什么凭证
    - [小满手机](device)主板保几年
    - [Nimbo Air 2](device)的电池保修吗
    - 怎么查[小满 Pro](device)的保修期
    - 二手的[栖木 AX60](device)还有保修吗
    - 没有发票[Nimbo Air](device)能保修吗
    - [鲸眸 C5](device)人为损坏给保吗
    - [小满 Pro](device)的配件保不保
    - [这边亮](device)进水了在保修范围内吗
    - 海外买的[听涛 3](device)国内保吗
    - [不晚](device)保修多久

- intent: report_fault
  examples: |
    - [扫地僧 S9 Max](device)开不了机
    - 我的[栖木 AX60](device)坏了
    - [半糖 Buds](device)充不进电
    - [墨舟7](device)连不上网怎么办
    - [Orlo Watch 4](device)总是自动重启
    - 我要给[Nimbo Air](device)报修
    - [鲸眸 C5](device)有异响
    - [墨舟7](device)升级以后没反应了
    - [小满 Pro](device)掉电特别快
    - [它它乐](device)指示灯一直闪红
    - [不晚](device)发热很严重
    - App里搜不到[云雀环6](device)
    - [一口气](device)按键失灵了
    - 刚买的[听涛 3](device)就出故障了
    - [Kivo Pad 11](device)摔了一下不能用了
    - [半糖 Buds](device)老是显示离线
    - 帮我预约维修[这边亮](device)
    - [门小将 K2](device)识别不了指纹
    - [半糖耳机](device)一边没声音
    - [扫地僧](device)回不了基站
    - [扫地僧 S9 Max](device)老是显示离线
    - [门小将 K2](device)开不了机
    - [栖木 AX60](device)升级以后没反应了
    - [Nimbo Air 2](device)发热很严重
    - 我要给[Tavi Beam X1](device)报修
    - 刚买的[轻一点](device)就出故障了
    - 我的[Orlo Watch 4](device)坏了
    - App里搜不到[暖墩墩](device)
    - [小满 Pro](device)有异响

- intent: return_device
  examples: |
    - 我要退掉[听涛 3](device)
    - [墨舟7](device)怎么退货
    - [栖木 AX60](device)支持七天无理由吗
    - [半糖 Buds](device)拆封了还能退吗
    - [一口气](device)买错了想换货
    - 帮我申请[这边亮](device)的退款
    - 退[门小将 K2](device)运费谁出
    - [云雀环6](device)不想要了
    - [小满 Pro](device)激活后可以退吗
    - [鲸眸 C5](device)想换个颜色
    - [Tavi Beam X1](device)的退货地址是哪里
    - [扫地僧 S9 Max](device)退货后多久到账
    - [Nimbo Air](device)用了十天还能换吗
    - 门店买的[Kivo Pad 11](device)能在线上退吗
    - [一口气](device)包装扔了影响退货吗
    - 退[轻一点](device)要把赠品寄回去吗
    - [Nimbo Air](device)退货可以上门取件吗
    - 收到的[它它乐](device)有划痕，要求换货
    - 请问[听涛 3](device)的退换规则
    - [半糖耳机](device)戴着不舒服想退
    - 请问[门小将 K2](device)的退换规则
    - [这边亮](device)退货可以上门取件吗
    - 门店买的[栖木 AX60](device)能在线上退吗
    - [扫地僧 S9 Max](device)买错了想换货
    - [Kivo Pad 11](device)激活后可以退吗
    - [Orlo Watch 4](device)支持七天无理由吗
    - [Tavi Beam X1](device)包装扔了影响退货吗
    - [Nimbo Air 2](device)用了十天还能换吗
    - 我要退掉[云雀环6](device)

- intent: plan_benefits
  examples: |
    - [岚鲸黑卡](plan)有什么权益
    - [一家子](plan)包含哪些服务
    - 介绍一下[云仓2T](plan)
    - [云仓200G](plan)是干什么用的
    - [学霸通](plan)能和家人共享吗
    - [随便听](plan)可以绑几台设备
    - 开了[焕新365](plan)有什么好处
    - [那年今日卡](plan)的有效期多长
    - [碎碎平安](plan)值得买吗
    - [Brio Care Plus](plan)有使用次数限制吗
    - [Fit Go Prime](plan)会员送什么
    - 我想看[我的小片场](plan)的权益说明
    - [Vela One](plan)在国外能用吗
    - 换了设备[守夜人30](plan)还能用吗
    - [碎碎平安](plan)适合什么人
    - [Vela One](plan)有专属客服吗
    - [碎碎平安](plan)一年能换几次屏
    - [守夜人30](plan)的录像保存多久
    - [黑卡](plan)有哪些特权
    - [BCP](plan)包不包意外损坏
    - [一家子](plan)是干什么用的
    - [Brio Care Plus](plan)适合什么人
    - [守夜人30](plan)在国外能用吗
    - 介绍一下[岚鲸黑卡](plan)
    - 我想看[学霸通](plan)的权益说明
    - [焕新365](plan)可以绑几台设备
    - 换了设备[云仓200G](plan)还能用吗
    - [随便听](plan)能和家人共享吗
    - [云仓2T](plan)包含哪些服务

- intent: subscribe_plan
  examples: |
    - 我要开通[学霸通](plan)
    - [云仓200G](plan)怎么办理
    - 帮我订一年[Fit Go Prime](plan)
    - 在哪里购买[一家子](plan)
    - 给我续费[我的小片场](plan)
    - [Vela One](plan)的开通入口在哪
    - 想加入[随便听](plan)
    - [云仓2T](plan)可以先试用吗
    - 办[Brio Care Plus](plan)需要什么条件
    - 我想升级到[焕新365](plan)
    - 能帮家人开[云仓200G](plan)吗
    - [焕新365](plan)开通后多久生效
    - 来一个月的[Brio Care Plus](plan)
    - [守夜人30](plan)的兑换码怎么激活
    - [云仓2T](plan)到期了想接着用
    - 开[Fit Go Prime](plan)能用微信支付吗
    - 请给这个账号加上[碎碎平安](plan)
    - [我的小片场](plan)现在还能补买吗
    - 订阅[随便听](plan)的步骤是什么
    - 我想办张[黑卡](plan)
    - 帮我订一年[岚鲸黑卡](plan)
    - 办[学霸通](plan)需要什么条件
    - [那年今日卡](plan)现在还能补买吗
    - [Vela One](plan)怎么办理
    - [一家子](plan)到期了想接着用
    - 来一个月的[Vela One](plan)
    - 订阅[Brio Care Plus](plan)的步骤是什么
    - 给我续费[那年今日卡](plan)
    - [焕新365](plan)的兑换码怎么激活

- intent: cancel_plan
  examples: |
    - 取消[守夜人30](plan)
    - [Brio Care Plus](plan)怎么退订
    - 我不想用[学霸通](plan)了
    - 关闭[焕新365](plan)的自动续费
    - [Fit Go Prime](plan)能退款吗
    - 帮我把[我的小片场](plan)停掉
    - [云仓2T](plan)误开了，要退
    - 退订[随便听](plan)有违约金吗
    - [Vela One](plan)下个月别再扣费了
    - 在哪里解约[一家子](plan)
    - [岚鲸黑卡](plan)中途取消退差价吗
    - [那年今日卡](plan)可以暂停吗
    - [云仓200G](plan)取消后立即失效吗
    - 孩子不小心买了[碎碎平安](plan)，请撤销
    - [一家子](plan)到期后不续了
    - 为什么[学霸通](plan)取消不了
    - 我要终止[随便听](plan)服务
    - [守夜人30](plan)的退费多久到账
    - 申请退出[焕新365](plan)
    - 把[黑卡](plan)注销掉
    - [云仓200G](plan)可以暂停吗
    - 取消[那年今日卡](plan)
    - [Fit Go Prime](plan)怎么退订
    - [Brio Care Plus](plan)的退费多久到账
    - [我的小片场](plan)到期后不续了
    - 申请退出[岚鲸黑卡](plan)
    - 我要终止[碎碎平安](plan)服务
    - [云仓2T](plan)取消后立即失效吗
    - 关闭[云仓2T](plan)的自动续费

- intent: feature_howto
  examples: |
    - [鹰瞳2.0](feature)怎么用
    - 怎么打开[谁在门口](feature)
    - [省着点](feature)在哪里设置
    - 如何关闭[小鲸帮写](feature)
    - 教我用一下[找找看](feature)
    - [碰碰连](feature)有教程吗
    - 找不到[这就回家](feature)的开关
    - [不晚](device)上怎么开启[Motion IQ](feature)
    - [他乡译](feature)可以定时开启吗
    - 我想把[Zeno Link](feature)关了
    - [AirHop](feature)的设置怎么重置
    - 第一次用[睡个好觉](feature)要怎么操作
    - [童心栅栏](feature)能用语音打开吗
    - [Pure Tone 360](feature)怎么加到快捷方式
    - 帮我启用[灵犀快递员](feature)
    - [别吵我](feature)需要开哪些权限
    - [Pure Tone 360](feature)的提醒怎么调
    - 请问[碰碰连](feature)的入口在哪
    - [小鲸帮写](feature)怎么自定义
    - [ZL互联](feature)的配对步骤是什么
    - 第一次用[他乡译](feature)要怎么操作
    - [AirHop](feature)有教程吗
    - [谁在门口](feature)怎么用
    - [找找看](feature)的设置怎么重置
    - 怎么打开[童心栅栏](feature)
    - [暖墩墩](device)上怎么开启[别吵我](feature)
    - 教我用一下[Motion IQ](feature)
    - [睡个好觉](feature)可以定时开启吗
    - 如何关闭[省着点](feature)

- intent: feature_support
  examples: |
    - [门小将 K2](device)支持[这就回家](feature)吗
    - 哪些设备能用[Zeno Link](feature)
    - [谁在门口](feature)支持什么机型
    - [听涛 3](device)有没有[小鲸帮写](feature)功能
    - [灵犀快递员](feature)在[Kivo Pad 11](device)上能用吗
    - 老款设备可以用[碰碰连](feature)吗
    - [Pure Tone 360](feature)对系统版本有要求吗
    - [鲸眸 C5](device)什么时候能更新[Motion IQ](feature)
    - 苹果手机能用[睡个好觉](feature)吗
    - [别吵我](feature)兼容安卓吗
    - [灵犀快递员](feature)适配[栖木 AX60](device)了吗
    - 给我一份[碰碰连](feature)的支持列表
    - [Tavi Beam X1](device)升级后会有[鹰瞳2.0](feature)吗
    - [找找看](feature)是不是只有新机才有
    - [这就回家](feature)有电脑版吗
    - 别的牌子的设备能用[省着点](feature)吗
    - [小满 Pro](device)带不带[睡个好觉](feature)
    - 想用[Motion IQ](feature)得买哪款
    - 海外版机器支持[AirHop](feature)吗
    - [小满手机](device)可以用[ZL互联](feature)吗
    - [Orlo Watch 4](device)支持[谁在门口](feature)吗
    - 哪些设备能用[别吵我](feature)
    - [Zeno Link](feature)在[它它乐](device)上能用吗
    - 给我一份[Pure Tone 360](feature)的支持列表
    - 想用[他乡译](feature)得买哪款
    - [童心栅栏](feature)对系统版本有要求吗
    - [Nimbo Air 2](device)什么时候能更新[小鲸帮写](feature)
    - 苹果手机能用[童心栅栏](feature)吗
    - 海外版机器支持[省着点](feature)吗

- intent: store_hours
  examples: |
    - [临港T3店](store)几点开门
    - [青禾天地店](store)的营业时间
    - [那里花园店](store)几点关门
    - [星野汇店](store)周末营业吗
    - [云杉路88号店](store)今天开着吗
    - 春节期间[Lumo Park店](store)上班吗
    - [那里花园店](store)中午休息吗
    - 晚上九点去[老地方服务站](store)来得及吗
    - 请问[栖霞里店](store)营业到几点
    - [鲸屋 No.5](store)周一闭店吗
    - [云杉路88号店](store)节假日时间有调整吗
    - [慢半拍体验馆](store)现在还在营业吗
    - 最早几点能去[星野汇店](store)
    - [临港T3店](store)的售后几点下班
    - [Lumo Park店](store)是24小时的吗
    - 明天[望江荟旗舰店](store)正常开吗
    - [九号仓](store)装修完恢复营业了吗
    - 查下[青禾天地店](store)的开放时间
    - [Halo Lab](store)每周哪天休息
    - [望江荟](store)什么时候打烊
    - 明天[北岸1927](store)正常开吗
    - 请问[北岸1927](store)营业到几点
    - [云杉路88号店](store)周末营业吗
    - [Lumo Park店](store)中午休息吗
    - [鲸屋 No.5](store)节假日时间有调整吗
    - 晚上九点去[临港T3店](store)来得及吗
    - [Halo Lab](store)今天开着吗
    - [九号仓](store)现在还在营业吗
    - 最早几点能去[老地方服务站](store)

- intent: store_location
  examples: |
    - [北岸1927](store)在哪里
    - [Halo Lab](store)的地址
    - 怎么去[栖霞里店](store)
    - [鲸屋 No.5](store)在几楼
    - [青禾天地店](store)附近有地铁吗
    - [Lumo Park店](store)有停车场吗
    - 发一下[临港T3店](store)的定位
    - 去[那里花园店](store)坐几路公交
    - [星野汇店](store)在哪个区
    - [老地方服务站](store)离火车站远吗
    - 我找不到[老地方服务站](store)
    - [北岸1927](store)是不是搬了
    - 导航到[星野汇店](store)
    - [青禾天地店](store)从哪个门进
    - 请问[九号仓](store)的具体位置
    - 开车去[望江荟旗舰店](store)怎么走
    - [临港T3店](store)旁边有什么标志性建筑
    - [那里花园店](store)在哪条路上
    - 到[云杉路88号店](store)从地铁几号口出
    - [望江荟](store)的门牌号是多少
    - 我找不到[Halo Lab](store)
    - [慢半拍体验馆](store)在哪里
    - 到[鲸屋 No.5](store)从地铁几号口出
    - [Lumo Park店](store)旁边有什么标志性建筑
    - [栖霞里店](store)从哪个门进
    - 发一下[星野汇店](store)的定位
    - [云杉路88号店](store)的地址
    - [北岸1927](store)在几楼
    - [临港T3店](store)在哪条路上

- synonym: 小满 Pro
  examples: |
    - 小满手机
    - 小满pro

- synonym: 扫地僧 S9 Max
  examples: |
    - 扫地僧
    - S9 Max

- synonym: Orlo Watch 4
  examples: |
    - 奥洛手表
    - orlo watch4

- synonym: 半糖 Buds
  examples: |
    - 半糖耳机

- synonym: 岚鲸黑卡
  examples: |
    - 黑卡

- synonym: Brio Care Plus
  examples: |
    - BCP

- synonym: Zeno Link
  examples: |
    - ZL互联

- synonym: 望江荟旗舰店
  examples: |
    - 望江荟

- lookup: device
  examples: |
    - 小满 Pro
    - 听涛 3
    - Nimbo Air
    - Nimbo Air 2
    - 鲸眸 C5
    - 扫地僧 S9 Max
    - 不晚
    - 这边亮
    - Orlo Watch 4
    - 门小将 K2
    - 一口气
    - 栖木 AX60
    - Kivo Pad 11
    - 半糖 Buds
    - 它它乐
    - 轻一点
    - 墨舟7
    - Tavi Beam X1
    - 云雀环6
    - 暖墩墩

- lookup: plan
  examples: |
    - 岚鲸黑卡
    - 云仓200G
    - 云仓2T
    - Brio Care Plus
    - 碎碎平安
    - 一家子
    - 随便听
    - 那年今日卡
    - Vela One
    - 守夜人30
    - 焕新365
    - 学霸通
    - Fit Go Prime
    - 我的小片场

- lookup: feature
  examples: |
    - 别吵我
    - 灵犀快递员
    - Zeno Link
    - 碰碰连
    - 睡个好觉
    - 这就回家
    - AirHop
    - 鹰瞳2.0
    - 谁在门口
    - 小鲸帮写
    - Pure Tone 360
    - 童心栅栏
    - 找找看
    - 省着点
    - Motion IQ
    - 他乡译

- lookup: store
  examples: |
    - 栖霞里店
    - 望江荟旗舰店
    - Lumo Park店
    - 九号仓
    - 那里花园店
    - 临港T3店
    - 云杉路88号店
    - 慢半拍体验馆
    - 星野汇店
    - 北岸1927
    - Halo Lab
    - 老地方服务站
    - 青禾天地店
    - 鲸屋 No.5
